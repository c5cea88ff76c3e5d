/* Resizing, the ridge period, and the choice of scale. */
#include "core/random.h"
#include "image/scale.h"
#include "tests/support/check.h"
#include "tests/support/decoding.h"
#include "tests/support/writers.h"

/* Waves through the centre. Sizes are in units of `zoom` pixels, so that any zoom is exact. */
static Image waves(int width, int height, double zoom, double period, double angle) {
    Image image = image_new((int)lround(width * zoom), (int)lround(height * zoom), test_arena());
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            double along = (x + 0.5 - image.width / 2.0) * cos(angle) +
                           (y + 0.5 - image.height / 2.0) * sin(angle);
            image_row(image, y)[x] =
                (uint8_t)lround(128 + 60 * sin(2 * M_PI * along / period / zoom));
        }
    return image;
}

static Image inside(Image image) {
    return image_crop(image, box_grown(image_box(image), -10), test_arena());
}

static void resized_ridges_keep_their_place_and_contrast(void **state) {
    (void)state;
    const double zooms[] = {0.5, 0.6, 0.8, 1.25, 2, 3};
    for (int i = 0; i < COUNT_OF(zooms); i++) {
        Image resized = image_rescale(waves(100, 80, zooms[i], 9, i), 1 / zooms[i], test_arena());
        assert_pixels_near(inside(resized), inside(waves(100, 80, 1, 9, i)), 2);
    }
}

static void shrinking_leaves_no_moire(void **state) {
    (void)state;
    Image shrunk = image_rescale(waves(200, 200, 1, 3.3, 0), 0.25, test_arena());
    assert_pixels_near(inside(shrunk), image_filled(30, 30, 128, test_arena()), 1);
}

static void any_size_works_at_each_level(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        int sides[4];
        for (int j = 0; j < 4; j++)
            sides[j] = 1 + random_below(&random, random_below(&random, 2) ? 4 : 90);
        Image flat = image_filled(sides[0], sides[1], (uint8_t)(255 - i), test_arena());
        assert_pixels_near(image_resize(flat, sides[2], sides[3], test_arena()),
                           image_filled(sides[2], sides[3], *flat.pixels, test_arena()), 0);
        Image image = sample_image(sides[0], sides[1], 256, test_arena());
        Image ridges = waves(30 + sides[0], 30 + sides[1], 1, 8, i);
        cpu_limit(CPU_BASELINE);
        Image plain = image_resize(image, sides[2], sides[3], test_arena());
        float period = ridge_period_measure(ridges, test_arena());
        for (CpuLevel level = CPU_BASELINE + 1; level <= CPU_BEST; level++) {
            cpu_limit(level);
            assert_pixels_near(image_resize(image, sides[2], sides[3], test_arena()), plain, 0);
            assert_true(ridge_period_measure(ridges, test_arena()) == period);
        }
    }
}

static void add_noise(Image image, double deviation) {
    Random random = {2};
    for (size_t i = 0; i < image_area(image); i++)
        image.pixels[i] =
            (uint8_t)clamp_int(image.pixels[i] + (int)(deviation * random_normal(&random)), 0, 255);
}

static void the_period_is_found_at_any_resolution_in_noise(void **state) {
    (void)state;
    for (int i = 0; i < 16; i++) {
        double zoom = 0.28 * exp2(i / 4.0);
        Image image = waves(170, 190, zoom, 9, i);
        assert_near(ridge_period_measure(image, test_arena()) / zoom, 9, 0.1);
        add_noise(image, 40);
        assert_near(ridge_period_measure(image, test_arena()) / zoom, 9, 0.2);
    }
}

static void backgrounds_creases_and_sensor_stripes_do_not_mislead(void **state) {
    (void)state;
    Image print = waves(150, 150, 2, 9, 1), page = waves(900, 800, 1, 3, 0);
    for (int y = 0; y < print.height; y += 47)
        image_paste(print, image_filled(print.width, 5, 250, test_arena()), 0, y);
    for (size_t i = 0; i < image_area(page); i++)
        page.pixels[i] = (uint8_t)(220 + page.pixels[i] / 12);
    image_paste(page, image_filled(60, page.height, 0, test_arena()), 0, 0);
    image_paste(page, print, 500, 90);
    assert_near(ridge_period_measure(page, test_arena()), 18, 0.5);
    page = image_filled(1600, 1500, 255, test_arena());
    image_paste(page, waves(150, 200, 1, 9, 2), 130, 1150);
    assert_near(ridge_period_measure(page, test_arena()), 9, 0.2);
}

static void what_has_no_ridges_has_no_period(void **state) {
    (void)state;
    Image image = image_filled(300, 300, 128, test_arena());
    assert_true(ridge_period_measure(image, test_arena()) == 0);
    image_paste(image, image_filled(140, 170, 20, test_arena()), 50, 60);
    assert_true(ridge_period_measure(image, test_arena()) == 0);
    add_noise(image, 40);
    assert_true(ridge_period_measure(image, test_arena()) == 0);
    assert_true(ridge_period_measure(waves(20, 400, 1, 9, 1), test_arena()) == 0);
}

static void the_scale_snaps_to_one_and_else_lands_near_nine(void **state) {
    (void)state;
    for (int tenths = 25; tenths < 400; tenths++) {
        float period = (float)tenths / 10;
        double scale = scale_for_dataset(&period, 1);
        if (period >= 8.5f && period <= 12.4f)
            assert_true(scale == 1);
        else if (period >= 17 && period <= 24)
            assert_true(scale == 0.5);
        else if (scale != 1 || period < 8.35f || period > 12.5f)
            assert_near(period * scale, 9.5, scale == 0.5 ? 3 : 0.7);
    }
    assert_true(scale_for_dataset((float[]){0, 0, 0, 0, 4, 17.8f, 18.3f, 40}, 8) == 0.5);
    assert_true(scale_for_dataset((float[]){0, 0}, 2) == 1);
    assert_true(scale_for_dataset(NULL, 0) == 1);
}

static void loose_images_get_the_benefit_of_the_doubt(void **state) {
    (void)state;
    assert_true(scale_for_loose_images((float[]){6.5f}, 1) == 1);
    assert_true(scale_for_loose_images((float[]){13, 14}, 2) == 1);
    assert_true(scale_for_loose_images((float[]){0, 18}, 2) == 0.5);
    assert_true(scale_for_loose_images((float[]){4.6f, 4.8f}, 2) == 2);
}

static void enlarging_stops_at_the_size_limit(void **state) {
    (void)state;
    Error error;
    assert_ok(scale_check((Image){4000, 4000, NULL}, 2, &error), &error);
    assert_false(scale_check((Image){4000, 4000, NULL}, 2.5, &error));
    assert_contains(error.message, "at scale 2.5, too large: 10000 x 10000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(resized_ridges_keep_their_place_and_contrast),
        TEST(shrinking_leaves_no_moire),
        TEST(any_size_works_at_each_level),
        TEST(the_period_is_found_at_any_resolution_in_noise),
        TEST(backgrounds_creases_and_sensor_stripes_do_not_mislead),
        TEST(what_has_no_ridges_has_no_period),
        TEST(the_scale_snaps_to_one_and_else_lands_near_nine),
        TEST(loose_images_get_the_benefit_of_the_doubt),
        TEST(enlarging_stops_at_the_size_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
