#include "tests/fuzz/fuzz.h"

#include "image/formats/reader.h"
#include "image/io.h"

#include <stdlib.h>

void fuzz_seeds(Arena *arena) {
    for (int i = 0; i < bmp_style_count; i++)
        add_seed(write_bmp(sample_image(11, 4, 256, arena), bmp_styles[i], arena));
}

/* A few bytes of runs can fill a huge image, which takes long and reaches no new code. */
static bool is_large_but_allowed(Bytes input) {
    Reader reader = {.bytes = input};
    reader_seek(&reader, 18);
    int64_t area = (int32_t)reader_number(&reader, 4);
    area = labs(area * (int32_t)reader_number(&reader, 4));
    return area > 1 << 16 && area <= IMAGE_MOST_PIXELS;
}

void fuzz_one(Bytes input, Arena *arena) {
    if (!is_large_but_allowed(input))
        fuzz_image(input, "BM", arena);
}
