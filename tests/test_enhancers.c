/* What every enhancer in the table must do, whatever its method. */
#include "dataset/synth.h"
#include "tests/support/check.h"
#include "tests/support/grating.h"
#include "tests/support/whorl.h"

#include <string.h>

static const char *name_of(int enhancer) {
    return enhancer_at(enhancer)->method.name;
}

static void assert_at_least(double share, double least, const char *spec, const char *subject) {
    if (!(share >= least))
        fail_msg("%s on %s: %.3f of the map is right, less than %.3f", spec, subject, share, least);
}

/* A valid map has two values, and no ridge off the mask. */
static void assert_valid(Image map, const Print *print) {
    assert_int_equal(map.width, print->grey.width);
    assert_int_equal(map.height, print->grey.height);
    for (size_t i = 0; i < image_area(map); i++)
        if (map.pixels[i] != VALLEY && (map.pixels[i] != RIDGE || !print->mask.pixels[i]))
            fail_msg("pixel %zu of the map is %d", i, map.pixels[i]);
}

static void straight_ridges_are_found_at_each_angle_and_period(void **state) {
    (void)state;
    const float periods[] = {6.5f, 9, 12};
    for (int e = 0; e < enhancer_count(); e++)
        for (int p = 0; p < COUNT_OF(periods); p++)
            for (int degrees = 0; degrees < 180; degrees += 15) {
                Grating grating = {(float)degrees * PI / 180, periods[p], 20};
                assert_at_least(
                    grating_share_right(name_of(e), grating), 0.9, name_of(e),
                    arena_printf(test_arena(), "period %g at %d degrees", periods[p], degrees));
            }
}

static double share_right(Image map, Image truth, const Print *print) {
    double right = 0, count = 0;
    for (size_t i = 0; i < image_area(map); i++)
        if (print->mask.pixels[i]) {
            right += map.pixels[i] == truth.pixels[i];
            count++;
        }
    return right / count;
}

static void synthetic_prints_give_their_true_ridge_maps(void **state) {
    (void)state;
    for (int finger = 0; finger < 4; finger++) {
        SynthImpression impression =
            synth_impression(synth_finger(1, finger, test_arena()), finger, test_arena());
        Print print;
        assert_true(print_find(impression.grey, NULL, test_arena(), &print));
        for (int e = 0; e < enhancer_count(); e++) {
            Image map = map_of_spec(name_of(e), &print, NULL);
            assert_valid(map, &print);
            assert_at_least(share_right(map, impression.ridges, &print), 0.75, name_of(e),
                            arena_printf(test_arena(), "finger %d", finger));
        }
    }
}

static void blank_tiny_and_odd_images_give_valid_maps(void **state) {
    (void)state;
    const int sizes[][2] = {{1, 1},   {2, 3},   {1, 70},  {70, 1},
                            {15, 17}, {16, 16}, {33, 47}, {129, 9}};
    for (int e = 0; e < enhancer_count(); e++)
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            Print print = whorl_print(sizes[i][0], sizes[i][1], 20);
            assert_valid(map_of_spec(name_of(e), &print, NULL), &print);
            for (int grey = 0; grey <= 255; grey += 85) {
                memset(print.grey.pixels, grey, image_area(print.grey));
                assert_valid(map_of_spec(name_of(e), &print, NULL), &print);
            }
        }
}

static void an_image_without_a_print_gives_no_ridges(void **state) {
    (void)state;
    Print print;
    assert_false(print_find(image_filled(90, 70, 200, test_arena()), NULL, test_arena(), &print));
    for (int e = 0; e < enhancer_count(); e++) {
        Image map = map_of_spec(name_of(e), &print, NULL);
        assert_null(memchr(map.pixels, RIDGE, image_area(map)));
    }
}

static double extreme(const Param *param, bool high) {
    if (param->kind == PARAM_SWITCH)
        return high;
    double value = high ? param->high : param->low;
    return param->kind == PARAM_SET ? 1 << (int)value : value;
}

static EnhancerSpec defaults_of(int enhancer) {
    EnhancerSpec spec;
    Error error;
    assert_ok(enhancer_parse(name_of(enhancer), &spec, &error), &error);
    return spec;
}

static Image map_of(const EnhancerSpec *spec, const Print *print) {
    return enhance(spec, print, NULL, test_arena());
}

static void each_parameter_changes_the_map_between_its_extremes(void **state) {
    (void)state;
    Print print = whorl_print(101, 83, 50);
    for (int e = 0; e < enhancer_count(); e++) {
        const Method *method = &enhancer_at(e)->method;
        for (int i = 0; i < param_count(method); i++) {
            EnhancerSpec low = defaults_of(e), high = low;
            low.settings.values[i] = extreme(&method->params[i], false);
            high.settings.values[i] = extreme(&method->params[i], true);
            Image first = map_of(&low, &print), second = map_of(&high, &print);
            assert_valid(first, &print);
            assert_valid(second, &print);
            if (memcmp(first.pixels, second.pixels, image_area(first)) == 0)
                fail_msg("%s: %s has no effect", method->name, method->params[i].name);
        }
    }
}

static void every_combination_of_extremes_gives_a_valid_map(void **state) {
    (void)state;
    Print print = whorl_print(21, 19, 50);
    for (int e = 0; e < enhancer_count(); e++) {
        const Method *method = &enhancer_at(e)->method;
        EnhancerSpec spec = defaults_of(e);
        for (int highs = 0; highs < 1 << param_count(method); highs++) {
            for (int i = 0; i < param_count(method); i++)
                spec.settings.values[i] = extreme(&method->params[i], highs >> i & 1);
            assert_valid(map_of(&spec, &print), &print);
        }
    }
}

static void every_level_gives_the_same_map(void **state) {
    (void)state;
    for (int e = 0; e < enhancer_count(); e++)
        assert_same_at_each_level(name_of(e));
}

/* An arena is reused from image to image, so whatever a method reads it must have written. */
static Image map_in_used_arena(const EnhancerSpec *spec, const Print *print, int litter,
                               Arena *arena) {
    enum { LITTER_BYTES = 2 << 20 };
    memset(arena_take(arena, LITTER_BYTES), litter, LITTER_BYTES);
    arena_release(arena, (ArenaMark){0});
    return enhance(spec, print, NULL, arena);
}

static void threads_and_used_memory_leave_the_map_as_it_is(void **state) {
    (void)state;
    enum { THREADS = 4 };
    Print print = whorl_print(139, 75, 30);
    for (int e = 0; e < enhancer_count(); e++) {
        EnhancerSpec spec = defaults_of(e);
        Arena arenas[THREADS] = {0};
        Image maps[THREADS];
#pragma omp parallel for num_threads(THREADS)
        for (int t = 0; t < THREADS; t++)
            maps[t] = map_in_used_arena(&spec, &print, 85 * t, &arenas[t]);
        Image alone = map_of(&spec, &print);
        for (int t = 0; t < THREADS; t++) {
            assert_memory_equal(maps[t].pixels, alone.pixels, image_area(alone));
            arena_free(&arenas[t]);
        }
    }
}

static void stages_have_the_size_of_the_image_and_change_nothing(void **state) {
    (void)state;
    Print print = whorl_print(77, 51, 30);
    for (int e = 0; e < enhancer_count(); e++) {
        Stages stages = {0};
        assert_memory_equal(map_of_spec(name_of(e), &print, &stages).pixels,
                            map_of_spec(name_of(e), &print, NULL).pixels, image_area(print.grey));
        for (int i = 0; i < stages.count; i++) {
            assert_int_equal(stages.items[i].image.width, print.grey.width);
            assert_int_equal(stages.items[i].image.height, print.grey.height);
            assert_ptr_equal(stages_find(&stages, stages.items[i].name), &stages.items[i].image);
        }
        arena_free(&stages.arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(threads_and_used_memory_leave_the_map_as_it_is), /* first: no transform is planned */
        TEST(straight_ridges_are_found_at_each_angle_and_period),
        TEST(synthetic_prints_give_their_true_ridge_maps),
        TEST(blank_tiny_and_odd_images_give_valid_maps),
        TEST(an_image_without_a_print_gives_no_ridges),
        TEST(each_parameter_changes_the_map_between_its_extremes),
        TEST(every_combination_of_extremes_gives_a_valid_map),
        TEST(every_level_gives_the_same_map),
        TEST(stages_have_the_size_of_the_image_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
