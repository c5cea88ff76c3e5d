/* Each baseline against what its method implies for waves, or against its formula. */
#include "enhance/parts/signature.h"
#include "tests/support/check.h"
#include "tests/support/grating.h"
#include "tests/support/whorl.h"

#include <string.h>

static const char *const BASELINES[] = {"willis", "ratha", "jain", "hong", "sherlock", "stft"};

static double ridge_share(Image map) {
    Image inner = image_crop(map, box_grown(image_box(map), -GRATING_RIM), test_arena());
    double ridges = 0;
    for (size_t i = 0; i < image_area(inner); i++)
        ridges += inner.pixels[i] == RIDGE;
    return ridges / (double)image_area(inner);
}

static double ridge_share_of(const char *spec, Grating grating) {
    Print print = grating_print(grating);
    return ridge_share(map_of_spec(spec, &print, NULL));
}

static void each_sees_through_noise_that_defeats_the_control(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 180; degrees += 35) {
        Grating grating = {(float)degrees * PI / 180, 9, 80};
        assert_true(grating_share_right("threshold", grating) < 0.8);
        for (int i = 0; i < COUNT_OF(BASELINES); i++)
            assert_near(grating_share_right(BASELINES[i], grating), 1, 0.06);
    }
}

static void each_closes_a_cut_across_the_ridges(void **state) {
    (void)state;
    Grating grating = {0.2f, 9, 5};
    Print print = grating_print(grating);
    for (int y = 0; y < GRATING_SIDE; y++)
        memset(image_row(print.grey, y) + GRATING_SIDE / 2, 188, 3);
    assert_true(grating_agreement(grating, map_of_spec("threshold", &print, NULL)) < 0.98);
    for (int i = 0; i < COUNT_OF(BASELINES); i++)
        assert_near(grating_agreement(grating, map_of_spec(BASELINES[i], &print, NULL)), 1, 0.002);
}

static int ridges_crossed(Image map, int x) {
    int count = 0;
    for (int y = GRATING_RIM; y < GRATING_SIDE - GRATING_RIM; y++)
        count += image_row(map, y)[x] == RIDGE && image_row(map, y - 1)[x] == VALLEY;
    return count;
}

/* A spiral term in the phase puts one minutia in the middle: a ridge more on one side of it. */
static void each_keeps_a_minutia(void **state) {
    (void)state;
    Print print = grating_print((Grating){0, 9, 0});
    for (int y = 0; y < GRATING_SIDE; y++)
        for (int x = 0; x < GRATING_SIDE; x++) {
            double phase = 2 * M_PI * (y - 48) / 9 + atan2(y - 48, x - 48);
            image_row(print.grey, y)[x] = (uint8_t)(128 + 60 * cos(phase));
        }
    for (int i = 0; i < COUNT_OF(BASELINES); i++) {
        Image map = map_of_spec(BASELINES[i], &print, NULL);
        assert_int_equal(ridges_crossed(map, 48 + 8), ridges_crossed(map, 48 - 8) + 1);
    }
}

static void each_offers_its_steps_as_pictures(void **state) {
    (void)state;
    Grating grating = {0.3f, 9, 40};
    Print print = grating_print(grating);
    for (int i = 0; i < COUNT_OF(BASELINES); i++) {
        Stages stages = {0};
        map_of_spec(BASELINES[i], &print, &stages);
        assert_non_null(stages_find(&stages, "levelled"));
        assert_true(stages_find(&stages, "orientation") || strcmp(BASELINES[i], "willis") == 0);
        Image filtered = *stages_find(&stages, "filtered");
        for (size_t j = 0; j < image_area(filtered); j++)
            filtered.pixels[j] = filtered.pixels[j] < 128 ? RIDGE : VALLEY;
        assert_near(grating_agreement(grating, filtered), 1, 0.02);
        arena_free(&stages.arena);
    }
}

static void ratha_gives_ridges_one_width_at_any_period(void **state) {
    (void)state;
    for (int period = 11; period <= 15; period += 2)
        for (int width = 3; width <= 5; width++) {
            const char *spec = arena_printf(test_arena(), "ratha:width=%d,vote=0.5", width);
            assert_near(ridge_share_of(spec, (Grating){0.5f, (float)period, 0}) * period, width,
                        0.2);
        }
}

/* On a wave of amplitude A, a line lies 2 A sin(d / 2) sin(d / 2 - |p|) below both neighbours,
 * where d is the phase between lines and p the phase from the ridge's middle. */
static void jain_gives_the_width_that_its_threshold_implies(void **state) {
    (void)state;
    const double period = 12, half = M_PI * 4 / period, amplitude = M_SQRT2;
    for (int tenths = -5; tenths <= 10; tenths += 5) {
        double threshold = tenths / 10.0;
        double phase = half - asin(threshold / (2 * amplitude * sin(half)));
        const char *spec =
            arena_printf(test_arena(), "jain:offset=4,blur=0,threshold=%g", threshold);
        assert_near(ridge_share_of(spec, (Grating){2, (float)period, 0}), phase / M_PI, 0.015);
    }
}

static double gabor(const Canvas *canvas, double angle, double period, int x, int y) {
    double waves = 0, wave_weight = 0, greys = 0, weight = 0;
    for (int dy = -5; dy <= 5; dy++)
        for (int dx = -5; dx <= 5; dx++) {
            double envelope = exp(-(dx * dx + dy * dy) / (2.0 * 4 * 4));
            double wave = envelope * cos(2 * M_PI * (dy * cos(angle) - dx * sin(angle)) / period);
            double grey = plane_row(canvas->grey, y + dy)[x + dx];
            waves += wave * grey;
            wave_weight += wave;
            greys += envelope * grey;
            weight += envelope;
        }
    return (waves - wave_weight * greys / weight) / weight;
}

static void hong_is_the_sign_of_a_gabor_filter(void **state) {
    (void)state;
    Print print = whorl_print(75, 61, 60);
    Image map = map_of_spec("hong:reach=5,sigma=4,smooth=10,level=8", &print, NULL);
    Enhancement job = {&print, .arena = test_arena()};
    Canvas canvas = canvas_open(&job, 8);
    Plane angles = canvas_angles(&canvas, 10), periods = signature_periods(&canvas, angles);
    for (int y = CANVAS_MARGIN; y < CANVAS_MARGIN + map.height; y++)
        for (int x = CANVAS_MARGIN; x < CANVAS_MARGIN + map.width; x++) {
            Tile tile = {x / TILE, y / TILE};
            double value =
                gabor(&canvas, *tile_value(angles, tile), *tile_value(periods, tile), x, y);
            if (fabs(value) > 1e-3)
                assert_int_equal(image_row(map, y - CANVAS_MARGIN)[x - CANVAS_MARGIN],
                                 value < 0 ? RIDGE : VALLEY);
        }
}

static Print two_waves(Grating first, Grating second, double ratio) {
    Print print = grating_print(first);
    for (int y = 0; y < GRATING_SIDE; y++)
        for (int x = 0; x < GRATING_SIDE; x++)
            image_row(print.grey, y)[x] = (uint8_t)lround(
                128 + 50 * (grating_height(first, x, y) + ratio * grating_height(second, x, y)));
    return print;
}

/* Fails unless a SPEC's map of a print is the sign of the first wave plus `ratio` of the second. */
static void assert_mixture(const char *spec, const Print *print, Grating first, Grating second,
                           double ratio) {
    Image map = map_of_spec(spec, print, NULL);
    for (int y = GRATING_RIM; y < GRATING_SIDE - GRATING_RIM; y++)
        for (int x = GRATING_RIM; x < GRATING_SIDE - GRATING_RIM; x++) {
            double value = grating_height(first, x, y) + ratio * grating_height(second, x, y);
            if (fabs(value) > 0.08 && image_row(map, y)[x] != (value < 0 ? RIDGE : VALLEY))
                fail_msg("%s: wrong at %d, %d, where the mixture is %.2f", spec, x, y, value);
        }
}

static void willis_raises_the_ratio_of_two_waves_to_a_power(void **state) {
    (void)state;
    Grating strong = {0, 32.0f / 3, 0}, weak = {PI / 2, 6.4f, 0};
    Print print = two_waves(strong, weak, 0.7);
    assert_mixture("willis:k=0,taper=0", &print, strong, weak, 0.7);
    assert_mixture("willis:k=1.4,taper=0", &print, strong, weak, pow(0.7, 2.4));
    assert_mixture("willis:k=3,taper=0,overlap=0.5", &print, strong, weak, pow(0.7, 4));
}

static void wedges_stop_a_crossing_wave_unless_wide_open(void **state) {
    (void)state;
    Grating strong = {0.4f, 9, 0}, weak = {0.4f + PI / 2, 9, 0};
    Print print = two_waves(strong, weak, 0.5);
    assert_mixture("sherlock:wedge=60", &print, strong, weak, 0);
    assert_mixture("stft:wedge=60", &print, strong, weak, 0);
    weak.angle = strong.angle + PI / 3;
    print = two_waves(strong, weak, 0.5);
    assert_mixture("sherlock:wedge=180", &print, strong, weak, 0.5);
}

static void sherlock_weighs_periods_as_a_butterworth_filter(void **state) {
    (void)state;
    Grating centred = {1, 10, 0}, edge = {1, 6.25f, 0};
    Print print = two_waves(centred, edge, 1);
    /* 1.6 and 1 / 1.6 times the middle frequency are 0.975 of it apart. */
    assert_mixture("sherlock:period=10,band=0.975,wedge=90", &print, centred, edge, M_SQRT1_2);
}

static void stft_follows_the_period_with_a_narrow_band(void **state) {
    (void)state;
    for (int period = 5; period <= 14; period += 3)
        assert_near(grating_share_right("stft:band=0.3", (Grating){2, (float)period, 30}), 1,
                    0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(each_sees_through_noise_that_defeats_the_control),
                                       TEST(each_closes_a_cut_across_the_ridges),
                                       TEST(each_keeps_a_minutia),
                                       TEST(each_offers_its_steps_as_pictures),
                                       TEST(ratha_gives_ridges_one_width_at_any_period),
                                       TEST(jain_gives_the_width_that_its_threshold_implies),
                                       TEST(hong_is_the_sign_of_a_gabor_filter),
                                       TEST(willis_raises_the_ratio_of_two_waves_to_a_power),
                                       TEST(wedges_stop_a_crossing_wave_unless_wide_open),
                                       TEST(sherlock_weighs_periods_as_a_butterworth_filter),
                                       TEST(stft_follows_the_period_with_a_narrow_band)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
