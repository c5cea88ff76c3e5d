#include "tests/fuzz/fuzz.h"

#include "dataset/describe.h"
#include "dataset/guess.h"

#include <stdlib.h>

/* An input is a folder's listing, a path to a line. */
void fuzz_seeds(Arena *arena) {
    const char *const schemes[] = {
        "10%d_%d.tif",
        "012_%d_%d.tif",
        "finger %d/scan%d.png",
        "ana-%d-left-%d.bmp",
        "00%d/L/001_L0_%d.bmp",
        "%d/day%d/index.png",
        "f000%d_0%d.png",
        "a00%d_0%d.png",
        "%d__M_Left_index_finger_%d.BMP",
        "0000100%d_U_500_roll_0%d.png",
        "p%d/p%d.wsq",
    };
    for (int i = 0; i < COUNT_OF(schemes); i++) {
        const char *listing = "";
        for (int image = 0; image < 6; image++)
            listing = arena_printf(arena, "%s%s\n", listing,
                                   arena_printf(arena, schemes[i], 1 + image / 2, 1 + image % 2));
        add_text_seed(listing);
    }
}

static int by_name(const void *a, const void *b) {
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* Whether walking a folder could have given this path. */
static bool could_be_listed(const char *path) {
    return name_is_image(path) && !strchr("./", *path) && !strstr(path, "//") &&
           !strstr(path, "/.");
}

void fuzz_one(Bytes input, Arena *arena) {
    Listing listing = {.folder = "set"};
    char *rest = input_text(input, arena);
    for (char *line; (line = strsep(&rest, "\n"));)
        if (could_be_listed(line))
            *APPEND(arena, listing.images, listing.image_count) = line;
    if (!listing.image_count)
        return;
    qsort(listing.images, (size_t)listing.image_count, sizeof(char *), by_name);
    Dataset dataset = {0};
    Error error;
    names_guess(names_split(&listing, arena), arena, &dataset, &error);
    dataset.name = dataset.source = listing.folder;
    assert(dataset.sample_count == listing.image_count);
    dataset_describe(&dataset, NULL, arena);
}
