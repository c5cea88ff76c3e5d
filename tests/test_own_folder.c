/* A user's method as a folder of outputs, with --enhanced. */
#include "core/random.h"
#include "dataset/synth.h"
#include "image/io.h"
#include "image/scale.h"
#include "tests/support/check.h"

#include <string.h>
#include <unistd.h>

enum { FINGERS = 2, IMPRESSIONS = 2, IMAGES = FINGERS * IMPRESSIONS };

static const char *name_of(const char *folder, int index, const char *extension) {
    return arena_printf(test_arena(), "%s/%d_%d.%s", folder, 1 + index / IMPRESSIONS,
                        1 + index % IMPRESSIONS, extension);
}

static void make_set(const char *folder, uint64_t seed, double scale) {
    for (int i = 0; i < IMAGES; i++) {
        const SynthFinger *finger = synth_finger(seed, i / IMPRESSIONS, test_arena());
        Image grey = synth_impression(finger, i % IMPRESSIONS, test_arena()).grey;
        scratch_save(image_rescale(grey, scale, test_arena()), name_of(folder, i, "png"));
    }
}

/* A copy of a folder with black and white at other levels, as PGM. */
static void relevel(const char *from, const char *to, int black, int white) {
    for (int i = 0; i < IMAGES; i++) {
        Image image = scratch_load(name_of(from, i, "png"));
        FILE *file = fopen(scratch_file(name_of(to, i, "pgm"), ""), "wb");
        assert_non_null(file);
        fprintf(file, "P5 %d %d 255\n", image.width, image.height);
        for (size_t at = 0; at < image_area(image); at++)
            fputc(black + (white - black) * image.pixels[at] / 255, file);
        fclose(file);
    }
}

/* How many of the six scores the two methods have in common, to the last bit. */
static int equal_scores(const char *method, const char *other) {
    const char *query = arena_printf(
        test_arena(),
        "SELECT count(*) FROM scores a JOIN scores b USING (dataset, probe, gallery, score) "
        "WHERE a.enhancer = '%s' AND b.enhancer = '%s' AND score >= 0",
        method, other);
    return output_of(RUN_TOOL("sqlite3", "ridgebench.db", query))[0] - '0';
}

static void a_built_in_map_fed_back_in_any_form_gives_its_scores(void **state) {
    (void)state;
    make_set("set", 1, 1);
    RUN_OK("enhance", "set", "-o", "plain", "--enhancer=hong", "--dpi=500");
    relevel("plain", "inverted", 255, 0);
    relevel("plain", "bits", 0, 1);
    relevel("plain", "white-bits", 1, 0);
    relevel("set", "negative", 255, 0);
    Outcome outcome = RUN("run", "set", "--dpi=500", "--enhancer=hong", "--enhancer=threshold",
                          "--enhanced=plain=plain", "--enhanced=inverted=inverted",
                          "--enhanced=bits=bits", "--enhanced=white-bits=white-bits",
                          "--enhanced=grey=set", "--enhanced=negative=negative");
    output_of(outcome);
    assert_contains(outcome.err, "plain on set: binary maps with dark ridges");
    assert_contains(outcome.err, "white-bits on set: binary maps with white ridges");
    assert_contains(outcome.err, "negative on set: grey images");
    static const char *const maps[] = {"plain", "inverted", "bits", "white-bits"};
    for (int i = 0; i < COUNT_OF(maps); i++)
        assert_int_equal(equal_scores("hong", maps[i]), 6);
    assert_int_equal(equal_scores("threshold", "grey"), 6);
    assert_int_equal(equal_scores("threshold", "negative"), 6);
    assert_true(equal_scores("threshold", "hong") < 6);
}

static void outputs_may_have_the_original_or_the_working_size(void **state) {
    (void)state;
    make_set("set", 1, 1.5);
    RUN_OK("enhance", "set", "-o", "working", "--working", "--dpi=750");
    RUN_OK("enhance", "set", "-o", "maps", "--enhancer=facet", "--dpi=750");
    relevel("maps", "inverted", 1, 0);
    Outcome outcome =
        RUN("run", "set", "--dpi=750", "--enhancer=threshold", "--enhanced=working=working",
            "--enhanced=original=set", "--enhanced=maps=maps", "--enhanced=inverted=inverted");
    output_of(outcome);
    assert_contains(outcome.err, "brought to the working scale");
    assert_int_equal(equal_scores("threshold", "working"), 6);
    assert_int_equal(equal_scores("threshold", "original"), 6);
    assert_int_equal(equal_scores("maps", "inverted"), 6);
}

static void every_bad_output_is_listed_before_anything_runs(void **state) {
    (void)state;
    make_set("set", 1, 1);
    make_set("mine", 1, 1);
    unlink(scratch_path("mine/1_1.png"));
    scratch_save(image_filled(30, 20, 0, test_arena()), "mine/1_2.png");
    scratch_file("mine/2_1.png", "not a picture");
    scratch_save(scratch_load("mine/2_2.png"), "mine/2_2.bmp");
    Outcome outcome = RUN("run", "set", "--enhancer=threshold", "--enhanced=mine=mine");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "no output for 1_1.png");
    assert_contains(outcome.err, "mine/1_2.png: it is 30 x 20");
    assert_contains(outcome.err, "mine/2_1.png: ");
    assert_contains(outcome.err, "more than one file is named 2_2");
    assert_string_equal(
        output_of(RUN_TOOL("sqlite3", "ridgebench.db", "SELECT count(*) FROM template")), "0\n");
}

static void a_changed_output_is_noticed(void **state) {
    (void)state;
    make_set("set", 1, 1);
    make_set("mine", 1, 1);
    RUN_OK("run", "set", "--dpi=500", "--enhancer=threshold", "--enhanced=mine=mine");
    Image grey = scratch_load("mine/1_1.png");
    scratch_save(image_filled(grey.width, grey.height, 0, test_arena()), "mine/1_1.png");
    Outcome outcome =
        RUN("run", "set", "--dpi=500", "--enhancer=threshold", "--enhanced=mine=mine");
    assert_contains(outcome.err, "12 scores: 3 computed");
    assert_contains(outcome.err, "1_1.png: too few minutiae");
    assert_int_equal(equal_scores("threshold", "mine"), 3);
}

static void several_datasets_never_share_outputs(void **state) {
    (void)state;
    make_set("a/set", 1, 1);
    make_set("b/set", 2, 1);
    Outcome outcome = RUN("run", "a/set", "b/set", "--enhancer=threshold", "--enhanced=mine=a");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "a/a/set: no such folder");
    RUN_OK("run", "a/set", "b/set", "--dpi=500", "--enhancer=threshold", "--enhanced=mine=.");
    assert_string_equal(
        output_of(RUN_TOOL("sqlite3", "ridgebench.db",
                           "SELECT count(*) FROM (SELECT DISTINCT dataset, probe, gallery, score "
                           "FROM scores); SELECT count(*) FROM template WHERE length(map)")),
        "12\n6\n");
}

static void mixed_polarity_is_questioned(void **state) {
    (void)state;
    make_set("set", 1, 1);
    make_set("mine", 1, 1);
    relevel("set", "negative", 255, 0);
    scratch_save(scratch_load("negative/1_1.pgm"), "mine/1_1.png");
    Outcome outcome = RUN("run", "set", "--enhancer=threshold", "--enhanced=mine=mine");
    assert_contains(outcome.err, "(inverted) in 1; a mix is unusual");
}

static void outputs_of_other_images_are_refused_and_a_few_are_named(void **state) {
    (void)state;
    make_set("set", 1, 1);
    make_set("mine", 2, 1);
    Outcome outcome = RUN("run", "set", "--enhancer=threshold", "--enhanced=mine=mine");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "4 of 4 outputs, the first for 1_1.png, the ridges are not where");
    assert_int_equal(equal_scores("mine", "mine"), 0);
    Image other = scratch_load("mine/2_1.png");
    make_set("mine", 1, 1);
    scratch_save(other, "mine/2_1.png");
    outcome = RUN("run", "set", "--enhancer=threshold", "--enhanced=mine=mine");
    assert_contains(outcome.err, "1 of 4 outputs, the first for 2_1.png");
    assert_int_equal(equal_scores("mine", "mine"), 6);
}

static void noise_is_a_bad_method_rather_than_a_mistake(void **state) {
    (void)state;
    make_set("set", 1, 1);
    Random random = {3};
    for (int i = 0; i < IMAGES; i++) {
        Image image = scratch_load(name_of("set", i, "png"));
        for (size_t at = 0; at < image_area(image); at++)
            image.pixels[at] = (uint8_t)random_below(&random, 256);
        scratch_save(image, name_of("noise", i, "png"));
    }
    Outcome outcome = RUN("run", "set", "--enhancer=threshold", "--enhanced=noise=noise");
    assert_contains(output_of(outcome), "noise");
    assert_null(strstr(outcome.err, "not where"));
}

static void a_subfolder_of_another_dataset_is_not_searched(void **state) {
    (void)state;
    make_set("set", 1, 1);
    make_set("mine/other", 2, 1);
    Outcome outcome = RUN("run", "set", "--enhancer=threshold", "--enhanced=mine=mine");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "no output for 1_1.png");
}

static void a_manifest_finds_the_outputs_of_its_folder_and_its_own(void **state) {
    (void)state;
    for (int i = 0; i < IMAGES; i++) {
        const SynthFinger *finger = synth_finger(1, i / IMPRESSIONS, test_arena());
        scratch_save(
            synth_impression(finger, i % IMPRESSIONS, test_arena()).grey,
            arena_printf(test_arena(), "set/%c/%d.png", 'a' + i / IMPRESSIONS, i % IMPRESSIONS));
    }
    RUN_OK("manifest", "set", "-o", "set.csv");
    RUN_OK("enhance", "set", "-o", "folder", "--enhancer=threshold", "--dpi=500");
    RUN_OK("enhance", "set.csv", "-o", "listed", "--enhancer=threshold", "--dpi=500");
    RUN_OK("run", "set.csv", "--dpi=500", "--enhancer=threshold", "--enhanced=folder=folder",
           "--enhanced=listed=listed");
    assert_int_equal(equal_scores("threshold", "folder"), 6);
    assert_int_equal(equal_scores("threshold", "listed"), 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_built_in_map_fed_back_in_any_form_gives_its_scores),
        TEST(outputs_may_have_the_original_or_the_working_size),
        TEST(every_bad_output_is_listed_before_anything_runs),
        TEST(a_changed_output_is_noticed),
        TEST(several_datasets_never_share_outputs),
        TEST(mixed_polarity_is_questioned),
        TEST(outputs_of_other_images_are_refused_and_a_few_are_named),
        TEST(noise_is_a_bad_method_rather_than_a_mistake),
        TEST(a_subfolder_of_another_dataset_is_not_searched),
        TEST(a_manifest_finds_the_outputs_of_its_folder_and_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
