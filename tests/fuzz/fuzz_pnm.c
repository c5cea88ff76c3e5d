#include "tests/fuzz/fuzz.h"

void fuzz_seeds(Arena *arena) {
    const int whites[] = {1, 100, 255, 4095, 65535};
    for (int type = 1; type <= 6; type++)
        for (int i = 0; i < COUNT_OF(whites); i++)
            add_seed(write_pnm(sample_image(9, 3, 256, arena), type, whites[i], arena));
}

void fuzz_one(Bytes input, Arena *arena) {
    fuzz_image(input, "P", arena);
}
