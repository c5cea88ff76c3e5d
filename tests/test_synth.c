#include "tests/support/check.h"

#include "dataset/dataset.h"
#include "dataset/synth.h"
#include "dataset/synth/pattern.h"
#include "image/io.h"
#include "minutiae/extract.h"

#include <string.h>

enum { CLASS_CYCLE = 7 };

static SynthImpression impression_of(uint64_t seed, int finger, int impression) {
    return synth_impression(synth_finger(seed, finger, test_arena()), impression, test_arena());
}

static bool same_pixels(Image a, Image b) {
    return image_area(a) == image_area(b) && memcmp(a.pixels, b.pixels, image_area(a)) == 0;
}

static Image read_image(const char *name) {
    Image image;
    Error error;
    assert_ok(image_read(scratch_path(name), test_arena(), &image, &error), &error);
    return image;
}

static void each_number_and_nothing_else_changes_the_print(void **state) {
    (void)state;
    Image print = impression_of(1, 0, 0).grey;
    assert_false(same_pixels(print, impression_of(2, 0, 0).grey));
    assert_false(same_pixels(print, impression_of(1, CLASS_CYCLE, 0).grey));
    assert_false(same_pixels(print, impression_of(1, 0, 1).grey));
    assert_true(same_pixels(print, impression_of(1, 0, 0).grey));
}

/* Half turns of the ridges on a walk round a circle: 1 for each core inside, -1 for each delta. */
static int poincare_index(const Pattern *pattern, Spot middle, float radius) {
    enum { STEPS = 360 };
    float turned = 0, before = 0;
    for (int step = 0; step <= STEPS; step++) {
        float along = 2 * PI * (float)step / STEPS;
        float angle = pattern_angle(
            pattern, (Spot){middle.x + radius * cosf(along), middle.y + radius * sinf(along)});
        turned += step ? remainderf(angle - before, PI) : 0;
        before = angle;
    }
    return (int)lroundf(turned / PI);
}

static void there_are_loops_whorls_and_arches(void **state) {
    (void)state;
    int with_cores[3] = {0};
    Random random = {1};
    for (int finger = 0; finger < CLASS_CYCLE; finger++) {
        Pattern pattern = pattern_choose(finger, &random);
        with_cores[pattern.core_count]++;
        assert_int_equal(poincare_index(&pattern, (Spot){0, 0}, 400), 0);
        for (int i = 0; i < pattern.core_count; i++) {
            assert_int_equal(poincare_index(&pattern, pattern.cores[i], 5), 1);
            assert_int_equal(poincare_index(&pattern, pattern.deltas[i], 5), -1);
        }
    }
    assert_memory_equal(with_cores, ((int[]){1, 4, 2}), sizeof with_cores);
}

typedef struct {
    double ridge_share, period, contrast;
} Middle;

/* Rows and columns together cross 8/pi edges per period, on average over the ridges' angles. */
static Middle measure_middle(SynthImpression print) {
    enum { HALF = 48, AREA = 4 * HALF * HALF };
    double ridge = 0, edges = 0, on_ridges = 0, in_valleys = 0;
    int width = print.ridges.width, height = print.ridges.height;
    for (int y = height / 2 - HALF; y < height / 2 + HALF; y++)
        for (int x = width / 2 - HALF; x < width / 2 + HALF; x++) {
            const uint8_t *at = image_row(print.ridges, y) + x;
            assert_true(*at == RIDGE || *at == VALLEY);
            ridge += *at == RIDGE;
            edges += (*at != at[1]) + (*at != at[width]);
            *(*at == RIDGE ? &on_ridges : &in_valleys) += image_row(print.grey, y)[x];
        }
    return (Middle){ridge / AREA, 8 / M_PI * AREA / edges,
                    in_valleys / (AREA - ridge) - on_ridges / ridge};
}

static void the_true_map_has_the_period_of_real_ridges_and_lies_on_the_dark_ones(void **state) {
    (void)state;
    for (int finger = 0; finger < CLASS_CYCLE; finger++) {
        Middle middle = measure_middle(impression_of(3, finger, finger));
        assert_near(middle.ridge_share, 0.5, 0.05);
        assert_near(middle.period, 9.25, 1.75);
        assert_true(middle.contrast > 20);
    }
}

static void the_true_maps_have_as_many_minutiae_as_real_prints(void **state) {
    (void)state;
    int total = 0;
    for (int finger = 0; finger < CLASS_CYCLE; finger++) {
        SynthImpression made = impression_of(4, finger, 0);
        Print print;
        assert_true(print_find(made.grey, NULL, test_arena(), &print));
        Template template;
        assert_true(template_extract(made.ridges, &print, NULL, test_arena(), &template));
        assert_in_range(template.count, 15, 70);
        total += template.count;
    }
    assert_in_range(total / CLASS_CYCLE, 25, 50);
}

static void the_command_writes_a_labelled_dataset_the_same_on_any_threads(void **state) {
    (void)state;
    RUN_OK("synth", "one", "--fingers", "3", "--impressions", "2", "--seed", "5", "--threads", "1");
    RUN_OK("synth", "many", "--fingers", "3", "--impressions", "2", "--seed", "5", "--threads",
           "3");
    SynthImpression last = impression_of(5, 2, 1);
    assert_true(same_pixels(read_image("one/synthetic-3_2.png"), last.grey));
    assert_true(same_pixels(read_image("many/synthetic-3_2.png"), last.grey));
    assert_true(same_pixels(read_image("many/.truth/synthetic-3_2.png"), last.ridges));

    RUN_OK("manifest", "many", "-o", "renamed.csv");
    Dataset dataset;
    Error error;
    assert_ok(dataset_open(scratch_path("renamed.csv"), test_arena(), &dataset, &error), &error);
    assert_true(dataset.synthetic);
    assert_int_equal(dataset.sample_count, 6);
    assert_int_equal(dataset.finger_count, 3);
}

static void other_images_are_never_mixed_in(void **state) {
    (void)state;
    RUN_OK("synth", "set", "--fingers", "1", "--impressions", "2");
    RUN_OK("synth", "set", "--fingers", "1", "--impressions", "2", "--seed", "2");
    assert_contains(RUN("synth", "set", "--impressions", "1").err, "such as synthetic-1_2.png");
    scratch_file("real/101_1.tif", "");
    Outcome outcome = RUN("synth", "real");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "such as 101_1.tif");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_number_and_nothing_else_changes_the_print),
        TEST(there_are_loops_whorls_and_arches),
        TEST(the_true_map_has_the_period_of_real_ridges_and_lies_on_the_dark_ones),
        TEST(the_true_maps_have_as_many_minutiae_as_real_prints),
        TEST(the_command_writes_a_labelled_dataset_the_same_on_any_threads),
        TEST(other_images_are_never_mixed_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
