#include "tests/support/check.h"

#include "core/file.h"
#include "core/process.h"

#include <stdlib.h>
#include <string.h>

enum { PROGRAM_SECONDS = 600 }; /* only ends a hang */

static Arena arena;
static const char *scratch_folder;

int test_clean_up(void **state) {
    (void)state;
    if (scratch_folder)
        folder_remove(scratch_folder);
    scratch_folder = NULL;
    arena_free(&arena);
    return 0;
}

Arena *test_arena(void) {
    return &arena;
}

const char *scratch_path(const char *name) {
    static char folder[4096]; /* outside the arena, which a test may release */
    if (!scratch_folder) {
        Error error;
        assert_ok(folder_make_temporary(&arena, &scratch_folder, &error), &error);
        snprintf(folder, sizeof folder, "%s", scratch_folder);
        scratch_folder = folder;
    }
    return arena_printf(&arena, "%s/%s", scratch_folder, name);
}

const char *scratch_file(const char *name, const char *text) {
    const char *path = scratch_path(name);
    const char *folder = arena_printf(&arena, "%.*s", (int)(path_name(path) - path - 1), path);
    Error error;
    assert_ok(folder_make(folder, &arena, &error), &error);
    assert_ok(file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, &arena, &error),
              &error);
    return path;
}

const char *file_text(const char *path) {
    Bytes bytes;
    Error error;
    assert_ok(file_read(path, INT32_MAX, &arena, &bytes, &error), &error);
    return (const char *)bytes.data;
}

/* The absolute form of the path in an environment variable; NULL if nothing is there. */
static const char *configured_path(const char *variable, const char *otherwise) {
    const char *given = getenv(variable);
    char *absolute = realpath(given ? given : otherwise, NULL);
    const char *copy = absolute ? arena_printf(&arena, "%s", absolute) : NULL;
    free(absolute);
    return copy;
}

void skip_for_lack_of(const char *what) {
    if (getenv("CI"))
        fail_msg("%s is missing, and CI skips nothing", what);
    print_message("skipped: %s is missing\n", what);
    skip();
}

const char *shared_path(const char *name) {
    const char *folder = configured_path("RIDGEBENCH_SHARED", "../shared");
    if (!folder)
        skip_for_lack_of("the reference material (RIDGEBENCH_SHARED, by default ../shared)");
    return arena_printf(&arena, "%s/%s", folder, name);
}

const char *program_path(void) {
    const char *program = configured_path("RIDGEBENCH", "build/ridgebench");
    if (!program)
        fail_msg("no program to test: run make, or set RIDGEBENCH");
    return program;
}

Outcome run_tool(const char *const *arguments) {
    Process process = {arguments, scratch_path("."), PROGRAM_SECONDS, NULL};
    ProcessResult result;
    Error error;
    process_run(&process, &arena, &result, &error);
    if (result.ending == PROCESS_NOT_STARTED)
        skip_for_lack_of(arguments[0]);
    /* A sanitizer exits with 1, which a test may be expecting for another reason. */
    if (strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error:"))
        fail_msg("%s", result.err);
    return (Outcome){result.status + (result.ending == PROCESS_EXITED ? 0 : 128), result.out,
                     result.err};
}

Outcome run_program(const char *const *arguments) {
    int count = 0;
    while (arguments[count])
        count++;
    const char **words = NEW(&arena, const char *, count + 2);
    words[0] = program_path();
    memcpy(words + 1, arguments, sizeof *words * (size_t)(count + 1));
    return run_tool(words);
}

const char *output_of(Outcome outcome) {
    if (outcome.status != 0)
        fail_msg("exit status %d: %s", outcome.status, outcome.err);
    return outcome.out;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in:\n%s", part, text);
}

void assert_lacks(const char *text, const char *part) {
    if (strstr(text, part))
        fail_msg("\"%s\" is in:\n%s", part, text);
}

void assert_near(double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("%.9g is not within %g of %.9g", value, tolerance, expected);
}

void assert_ok(bool ok, const Error *error) {
    if (!ok)
        fail_msg("%s", error->message);
}

void scratch_save(Image image, const char *name) {
    Error error;
    assert_ok(image_write_png(image, scratch_file(name, ""), test_arena(), &error), &error);
}

Image scratch_load(const char *name) {
    Image image;
    Error error;
    assert_ok(image_read(scratch_path(name), test_arena(), &image, &error), &error);
    return image;
}
