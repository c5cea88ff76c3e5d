#include "tests/support/check.h"
#include "tests/support/whorl.h"

static int literal_pixel(Image grey, int radius, int x, int y) {
    double sum = 0, count = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++, count++)
            sum += pixel_or_edge(grey, x + dx, y + dy);
    return pixel_or_edge(grey, x, y) < sum / count ? RIDGE : VALLEY;
}

static void assert_literal(const char *spec, int radius) {
    Print print = whorl_print(53, 37, 30);
    Image map = map_of_spec(spec, &print, NULL);
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++)
            assert_int_equal(image_row(map, y)[x], literal_pixel(print.grey, radius, x, y));
}

static void ridge_is_darker_than_the_local_mean(void **state) {
    (void)state;
    assert_literal("threshold", 7);
    assert_literal("threshold:radius=1", 1);
    assert_literal("threshold:radius=50", 50);
}

static void every_level_gives_the_same_map(void **state) {
    (void)state;
    assert_same_at_each_level("threshold");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(ridge_is_darker_than_the_local_mean),
                                       TEST(every_level_gives_the_same_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
