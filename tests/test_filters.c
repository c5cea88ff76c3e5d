/* Filters, morphology and orientation against plain versions, at odd sizes and each CPU level. */
#include "core/random.h"
#include "image/morphology.h"
#include "image/orientation.h"
#include "tests/support/check.h"

static const int SIDES[] = {1, 2, 7, 9, 31, 33, 70};

static Image random_image(int width, int height, Random *random) {
    Image image = image_new(width, height, test_arena());
    for (int i = 0; i < width * height; i++)
        image.pixels[i] = (uint8_t)random_below(random, 256);
    return image;
}

static int at(Image image, int x, int y) {
    return image_row(image, clamp_int(y, 0, image.height - 1))[clamp_int(x, 0, image.width - 1)];
}

static void for_each_size_and_level(void (*check)(Image image, Plane plane)) {
    Random random = {5};
    for (CpuLevel level = CPU_BASELINE; level <= CPU_BEST; level++) {
        cpu_limit(level);
        for (int i = 0; i < COUNT_OF(SIDES); i++) {
            Image image = random_image(SIDES[i], SIDES[(i + 3) % COUNT_OF(SIDES)], &random);
            check(image, plane_from_image(image, image_box(image), test_arena()));
        }
    }
}

static void check_filter(Image image, Plane plane) {
    const float across[] = {1, -2, 0.5f, 3, 0.25f}, down[] = {2, 1, -1};
    plane_filter(plane, plane, (Taps){2, across}, (Taps){1, down}, test_arena());
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            double sum = 0;
            for (int v = 0; v < 3; v++)
                for (int u = 0; u < 5; u++)
                    sum += (double)across[u] * down[v] * at(image, x + u - 2, y + v - 1);
            assert_near(plane_row(plane, y)[x], sum, 1e-3);
        }
}

static void check_shrink(Image image, Plane plane) {
    for (int cell = 1; cell <= 5; cell++) {
        Plane cells = plane_shrink(plane, cell, test_arena());
        for (int i = 0; i < plane_area(cells); i++) {
            int left = i % cells.width * cell, top = i / cells.width * cell, sum = 0, count = 0;
            for (int y = top; y < min_int(top + cell, image.height); y++)
                for (int x = left; x < min_int(left + cell, image.width); x++, count++)
                    sum += at(image, x, y);
            assert_near(cells.values[i], (double)sum / count, 1e-3);
        }
    }
}

static void check_enlarge(Image image, Plane plane) {
    for (int cell = 2; cell <= 4; cell++) {
        Plane big =
            plane_enlarge(plane, cell, image.width * cell - 1, image.height * cell, test_arena());
        for (int y = 0; y < big.height; y++)
            for (int x = 0; x < big.width; x++) {
                double u = (x + 0.5) / cell - 0.5, v = (y + 0.5) / cell - 0.5, sum = 0;
                for (int j = (int)floor(v); j <= (int)floor(v) + 1; j++)
                    for (int i = (int)floor(u); i <= (int)floor(u) + 1; i++)
                        sum += (1 - fabs(u - i)) * (1 - fabs(v - j)) * at(image, i, j);
                assert_near(plane_row(big, y)[x], sum, 1e-3);
            }
    }
}

/* The least, over the squares that hold a pixel, of each square's greatest; or the reverse. */
static int plain_closing(Image image, int x, int y, int sign) {
    int least = 255;
    for (int centre = 0; centre < 25; centre++) {
        int greatest = -255;
        for (int k = 0; k < 25; k++)
            greatest = max_int(
                greatest, sign * at(image, x + centre % 5 + k % 5 - 4, y + centre / 5 + k / 5 - 4));
        least = min_int(least, greatest);
    }
    return sign * least;
}

static void check_morphology(Image image, Plane plane) {
    (void)plane;
    Image closed = image_closed(image, 2, test_arena());
    Image opened = image_opened(image, 2, test_arena());
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            assert_int_equal(at(closed, x, y), plain_closing(image, x, y, 1));
            assert_int_equal(at(opened, x, y), plain_closing(image, x, y, -1));
        }
}

static void filters_equal_their_definitions(void **state) {
    (void)state;
    for_each_size_and_level(check_filter);
    for_each_size_and_level(check_shrink);
    for_each_size_and_level(check_enlarge);
    for_each_size_and_level(check_morphology);
}

static Image from_text(const char *text, int width, int height) {
    Image image = image_new(width, height, test_arena());
    for (int i = 0; i < width * height; i++)
        image.pixels[i] = text[i] == '#' ? 255 : 0;
    return image;
}

static void small_regions_go_and_closed_holes_fill(void **state) {
    (void)state;
    Image image = from_text("#.#.###..#"
                            "#.#.#.#..."
                            "#######..#",
                            10, 3);
    regions_keep_large(image, 0.25f, test_arena());
    regions_fill_holes(image, 1, test_arena());
    Image expected = from_text("#.#.###..."
                               "#.#.###..."
                               "#######...",
                               10, 3);
    assert_memory_equal(image.pixels, expected.pixels, 30);
}

static void orientation_runs_along_a_grating(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 180; degrees += 13) {
        float angle = (float)degrees * PI / 180;
        Plane grey = plane_new(48, 48, test_arena());
        for (int y = 0; y < 48; y++)
            for (int x = 0; x < 48; x++)
                plane_row(grey, y)[x] =
                    cosf(0.7f * ((float)y * cosf(angle) - (float)x * sinf(angle)));
        Orientation field = orientation_measure(grey, 16, test_arena());
        float found = orientation_angles(field, test_arena()).values[4];
        assert_near(remainder(found - angle, M_PI), 0, 0.02);
        assert_near(orientation_coherence(field, test_arena()).values[4], 1, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(filters_equal_their_definitions),
        TEST(small_regions_go_and_closed_holes_fill),
        TEST(orientation_runs_along_a_grating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
