#include "tests/fuzz/fuzz.h"

void fuzz_seeds(Arena *arena) {
    for (int i = 0; i < bmp_style_count; i++)
        add_seed(write_bmp(sample_image(11, 4, 256, arena), bmp_styles[i], arena));
}

void fuzz_one(Bytes input, Arena *arena) {
    fuzz_image(input, "BM", arena);
}
