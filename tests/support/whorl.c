#include "tests/support/whorl.h"

#include "core/random.h"
#include "tests/support/check.h"

Print whorl_print(int width, int height, double noise) {
    Arena *arena = test_arena();
    Print print = {.grey = image_new(width, height, arena),
                   .mask = image_filled(width, height, 255, arena),
                   .quality = image_filled(divide_up(width, PRINT_CELL),
                                           divide_up(height, PRINT_CELL), 255, arena),
                   .bounds = {0, 0, round_up(width, PRINT_BLOCK), round_up(height, PRINT_BLOCK)}};
    Random random = {(uint64_t)width};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double radius = hypot(x - 0.45 * width, y - 0.55 * height), growth = 0.08;
            double wave = cos(2 * M_PI * log1p(growth * radius / 6) / growth);
            image_row(print.grey, y)[x] =
                (uint8_t)clamp_int((int)(128 + 70 * wave + noise * random_normal(&random)), 0, 255);
        }
    return print;
}

Image map_of_spec(const char *spec, const Print *print, Stages *stages) {
    EnhancerSpec parsed;
    Error error;
    assert_ok(enhancer_parse(spec, &parsed, &error), &error);
    return enhance(&parsed, print, stages, test_arena());
}

int pixel_or_edge(Image image, int x, int y) {
    return image_row(image, clamp_int(y, 0, image.height - 1))[clamp_int(x, 0, image.width - 1)];
}

void assert_same_at_each_level(const char *spec) {
    for (int width = 1; width < 140; width += 13) {
        Print print = whorl_print(width, 71, 30);
        cpu_limit(CPU_BASELINE);
        Image plain = map_of_spec(spec, &print, NULL);
        for (CpuLevel level = CPU_BASELINE + 1; level <= CPU_BEST; level++) {
            cpu_limit(level);
            assert_memory_equal(plain.pixels, map_of_spec(spec, &print, NULL).pixels,
                                image_area(plain));
        }
    }
}
