/* The shared mask, on a disc of ridges with the surroundings that sensors give. */
#include "core/random.h"
#include "image/print.h"
#include "tests/support/check.h"

enum { WIDTH = 301, HEIGHT = 263, RADIUS = 90, MARGIN = 14 };

static float from_centre(int x, int y) {
    return hypotf((float)x - 160, (float)y - 125);
}

/* The sensor's slanted edge cuts off the left side, and there is a speck of dirt. */
static Image disc_on(int background, int beyond_edge, float depth) {
    Random random = {3};
    Image image = image_new(WIDTH, HEIGHT, test_arena());
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            float grey = (float)(x < 10 + y / 10 ? beyond_edge : background);
            if (from_centre(x, y) < RADIUS)
                grey = 128 + depth * cosf(0.7f * hypotf((float)x - 160, (float)y - 200));
            if (x > 280 && x < 287 && y > 20 && y < 27)
                grey = 255 - grey;
            grey += random_between(&random, -1, 1);
            image_row(image, y)[x] = (uint8_t)clamp_float(grey, 0, 255);
        }
    return image;
}

static void mask_is_the_disc_on_any_background(void **state) {
    (void)state;
    const int backgrounds[][2] = {{255, 255}, {255, 0}, {170, 255}, {100, 0}, {0, 0}, {0, 255}};
    for (int i = 0; i < 2 * COUNT_OF(backgrounds); i++) {
        Print print;
        Image image = disc_on(backgrounds[i / 2][0], backgrounds[i / 2][1], i % 2 ? 100 : 12);
        assert_true(print_find(image, NULL, test_arena(), &print));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                if (fabsf(from_centre(x, y) - RADIUS) > MARGIN)
                    assert_int_equal(image_row(print.mask, y)[x] > 0, from_centre(x, y) < RADIUS);
        assert_in_range(print.bounds.x, 160 - RADIUS - MARGIN - PRINT_BLOCK, 160 - RADIUS + MARGIN);
        assert_true(print_touches(&print, (Box){150, 120, 1, 1}));
        assert_false(print_touches(&print, (Box){-20, -20, 60, 60}));
    }
}

static void quality_falls_where_ridges_give_way_to_noise(void **state) {
    (void)state;
    Random random = {4};
    Image image = disc_on(255, 255, 100);
    for (int y = 100; y < 140; y++)
        for (int x = 100; x < 140; x++)
            image_row(image, y)[x] = (uint8_t)random_below(&random, 256);
    Print print;
    assert_true(print_find(image, NULL, test_arena(), &print));
    assert_in_range(image_row(print.quality, 120 / PRINT_CELL)[120 / PRINT_CELL], 1, 80);
    assert_in_range(image_row(print.quality, 120 / PRINT_CELL)[190 / PRINT_CELL], 230, 255);
}

static void blanks_noise_and_scraps_hold_no_print(void **state) {
    (void)state;
    Random random = {6};
    Print print;
    for (int side = 1; side < 900; side = 3 * side + 1) {
        Image image = image_filled(side, side + 2, 200, test_arena());
        assert_false(print_find(image, NULL, test_arena(), &print));
        for (size_t i = 0; i < image_area(image); i++)
            image.pixels[i] = (uint8_t)random_below(&random, 256);
        assert_false(print_find(image, NULL, test_arena(), &print));
    }
    Image scrap = image_crop(disc_on(255, 255, 100), (Box){150, 100, 20, 20}, test_arena());
    assert_false(print_find(scrap, NULL, test_arena(), &print));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(mask_is_the_disc_on_any_background),
        TEST(quality_falls_where_ridges_give_way_to_noise),
        TEST(blanks_noise_and_scraps_hold_no_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
