/* libFuzzer's entry points. Seeds are written to the corpus, which is the last argument if that is
 * a folder; if it is a file, libFuzzer replays it. */
#include "tests/fuzz/fuzz.h"

#include "image/io.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static Arena lasting, per_input;
static const char *corpus, *scratch;

static void write_or_abort(const char *path, Bytes bytes) {
    Error error;
    if (!file_write(path, bytes, &per_input, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
}

void add_seed(Bytes seed) {
    static int count;
    write_or_abort(arena_printf(&per_input, "%s/seed-%d", corpus, count++), seed);
}

void add_text_seed(const char *text) {
    add_seed((Bytes){(const uint8_t *)text, strlen(text)});
}

char *input_text(Bytes input, Arena *arena) {
    return arena_printf(arena, "%.*s", (int)input.size, (const char *)input.data);
}

static void remove_scratch(void) {
    folder_remove(scratch);
}

static void make_scratch(void) {
    Error error;
    if (!folder_make_temporary(&lasting, &scratch, &error) || atexit(remove_scratch))
        abort();
    for (int name = 'a'; name <= 'f'; name++)
        write_or_abort(arena_printf(&lasting, "%s/%c.png", scratch, name), (Bytes){0});
}

const char *input_file(const char *name, Bytes input, Arena *arena) {
    if (!scratch)
        make_scratch();
    const char *path = arena_printf(arena, "%s/%s", scratch, name);
    unlink(path); /* replacing a file waits for the disk */
    write_or_abort(path, input);
    return path;
}

void fuzz_image(Bytes input, const char *signature, Arena *arena) {
    if (input.size < strlen(signature) || memcmp(input.data, signature, strlen(signature)) != 0)
        return;
    Image image;
    Error error = {0};
    if (image_decode(input, arena, &image, &error))
        assert(image.width > 0 && image.height > 0 && image_area(image) <= IMAGE_MOST_PIXELS);
    else
        assert(*error.message);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    struct stat status;
    corpus = (*arguments)[*count - 1];
    if (!stat(corpus, &status) && S_ISDIR(status.st_mode))
        fuzz_seeds(&per_input);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ArenaMark mark = arena_mark(&per_input);
    fuzz_one((Bytes){data, size}, &per_input);
    arena_release(&per_input, mark);
    return 0;
}
