#include "tests/fuzz/fuzz.h"

void fuzz_seeds(Arena *arena) {
    for (int i = 0; i < 8; i++) {
        WsqStyle style = {.even_taps = i & 1, .restarts = i & 2, .bin_tenths = i & 4 ? 5 : 2000};
        add_seed(write_wsq(sample_image(32 + i, 39 - i, 256, arena), style, arena));
    }
}

void fuzz_one(Bytes input, Arena *arena) {
    fuzz_image(input, "\xff\xa0", arena);
}
