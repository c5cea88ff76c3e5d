/* The commands `enhance`, `minutiae` and `match`, on loose images and on whole datasets. */
#include "dataset/synth.h"
#include "image/io.h"
#include "image/scale.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

static Image synthetic(int finger, int impression) {
    return synth_impression(synth_finger(1, finger, test_arena()), impression, test_arena()).grey;
}

static Image doubled(Image image) {
    return image_resize(image, 2 * image.width, 2 * image.height, test_arena());
}

static void assert_same_file(const char *name, const char *other) {
    output_of(RUN_TOOL("cmp", name, other));
}

static size_t pixels_of(Image image, uint8_t value) {
    size_t count = 0;
    for (size_t i = 0; i < image_area(image); i++)
        count += image.pixels[i] == value;
    return count;
}

typedef struct {
    int count;
    struct {
        float x, y, degrees;
    } at[500];
} Points;

/* The first three numbers of each line that starts with one. */
static Points points_in(const char *text) {
    Points points = {0};
    for (char *end; *text && points.count < COUNT_OF(points.at); text = strchr(text, '\n') + 1) {
        points.at[points.count].x = strtof(text, &end);
        if (end == text)
            continue;
        points.at[points.count].y = strtof(end + 1, &end);
        points.at[points.count++].degrees = strtof(end + 1, &end);
    }
    return points;
}

/* The share of `some` that have a counterpart in `others`, within 30 degrees. */
static double share_found(const Points *some, const Points *others, float pixels) {
    int found = 0;
    for (int i = 0; i < some->count; i++) {
        bool near = false;
        for (int j = 0; j < others->count; j++)
            near |=
                hypotf(some->at[i].x - others->at[j].x, some->at[i].y - others->at[j].y) < pixels &&
                fabsf(remainderf(some->at[i].degrees - others->at[j].degrees, 360)) < 30;
        found += near;
    }
    return (double)found / some->count;
}

static void the_map_is_binary_and_of_the_inputs_size_at_any_scale(void **state) {
    (void)state;
    Image large = doubled(synthetic(0, 0));
    scratch_save(large, "large.png");
    Outcome outcome = RUN("enhance", "large.png", "-o", "map.png");
    assert_string_equal(output_of(outcome), "");
    assert_contains(outcome.err, "working at scale 0.");
    Image map = scratch_load("map.png");
    assert_int_equal(map.width, large.width);
    assert_int_equal(map.height, large.height);
    assert_int_equal(pixels_of(map, RIDGE) + pixels_of(map, VALLEY), image_area(map));
    assert_in_range(pixels_of(map, RIDGE), image_area(map) / 10, image_area(map) * 6 / 10);
}

static void stages_show_every_step_and_change_nothing(void **state) {
    (void)state;
    scratch_save(synthetic(0, 0), "a.png");
    RUN_OK("enhance", "a.png", "-o", "plain.png", "--enhancer", "facet");
    RUN_OK("enhance", "a.png", "-o", "map.png", "--enhancer", "facet", "--stages", "new/steps");
    assert_same_file("plain.png", "map.png");
    const char *const steps[] = {"input", "mask", "candidate-L3", "ridges", "skeleton", "minutiae"};
    for (int i = 0; i < COUNT_OF(steps); i++)
        assert_int_equal(
            scratch_load(arena_printf(test_arena(), "new/steps/%s.png", steps[i])).width,
            scratch_load("a.png").width);
}

static void an_image_without_a_print_gives_empty_results_and_says_so(void **state) {
    (void)state;
    scratch_save(image_filled(101, 77, 200, test_arena()), "blank.png");
    scratch_save(synthetic(0, 0), "a.png");
    Outcome enhanced = RUN("enhance", "blank.png", "-o", "map.png", "--stages", "steps");
    output_of(enhanced);
    assert_contains(enhanced.err, "blank.png: no fingerprint found");
    assert_int_equal(pixels_of(scratch_load("map.png"), VALLEY), 101 * 77);
    assert_string_equal(RUN_OK("minutiae", "blank.png"), "x,y,angle_deg,type,quality\n");
    Outcome matched = RUN("match", "a.png", "blank.png");
    assert_int_equal(matched.status, 1);
    assert_contains(matched.err, "blank.png: no fingerprint found");
}

static void minutiae_are_in_the_originals_pixels(void **state) {
    (void)state;
    scratch_save(synthetic(0, 0), "a.png");
    scratch_save(doubled(scratch_load("a.png")), "large.png");
    Points expected = points_in(RUN_OK("minutiae", "a.png", "--dpi", "500"));
    for (int i = 0; i < expected.count; i++) {
        expected.at[i].x = 2 * expected.at[i].x + 0.5f;
        expected.at[i].y = 2 * expected.at[i].y + 0.5f;
    }
    Points found =
        points_in(RUN_OK("minutiae", "large.png", "--dpi", "1000", "--overlay", "o.png"));
    assert_true(share_found(&expected, &found, 3) > 0.6);
    assert_int_equal(scratch_load("o.png").width, scratch_load("large.png").width);
    RUN_OK("minutiae", "large.png", "--dpi", "1000", "-o", "large.ISO");
    const uint8_t *record = (const uint8_t *)file_text(scratch_path("large.ISO"));
    assert_int_equal(record[14] << 8 | record[15], scratch_load("large.png").width);
    assert_int_equal(record[18] << 8 | record[19], 394);
    assert_int_equal(record[27], found.count);
}

/* `mindtct -m1` counts angles as ISO does, in steps of two degrees. The reference files lie
 * 15 px to the right of the ridge ends in these images. */
static void minutiae_agree_with_those_of_nbis(void **state) {
    (void)state;
    Points theirs = points_in(file_text(shared_path("inputs/templates/fvc2000-db1-101_1.xyt")));
    for (int i = 0; i < theirs.count; i++) {
        theirs.at[i].x -= 15;
        theirs.at[i].degrees *= 2;
    }
    Points ours = points_in(RUN_OK("minutiae", shared_path("data/fvc2000-db1-b/101_1.tif")));
    assert_true(share_found(&theirs, &ours, 7) >= 0.5);
}

static double score_in(const char *text) {
    assert_memory_equal(text, "score: ", strlen("score: "));
    return strtod(text + strlen("score: "), NULL);
}

static void match_tells_fingers_apart_either_way_round(void **state) {
    (void)state;
    scratch_save(synthetic(0, 0), "a1.png");
    scratch_save(synthetic(0, 1), "a2.png");
    scratch_save(synthetic(1, 0), "b1.png");
    const char *same = RUN_OK("match", "a1.png", "a2.png", "--overlay", "pairs.png");
    assert_contains(same, "\nmeaning: ");
    assert_true(scratch_load("pairs.png").width >
                scratch_load("a1.png").width + scratch_load("a2.png").width);
    assert_near(score_in(RUN_OK("match", "a2.png", "a1.png")), score_in(same), 0);
    assert_true(score_in(RUN_OK("match", "a1.png", "b1.png")) < score_in(same));
    assert_true(score_in(RUN_OK("match", "a1.png", "a2.png", "--matcher", "tico")) !=
                score_in(same));
}

static void a_folder_gives_what_its_images_give_one_by_one(void **state) {
    (void)state;
    scratch_save(synthetic(0, 0), "set/left thumb.png");
    scratch_save(synthetic(1, 0), "set/deeper/v1.2.tif");
    RUN_OK("enhance", "set", "-o", "maps", "--dpi", "400", "--stages", "steps");
    RUN_OK("minutiae", "set/", "-o", "points", "--dpi", "400", "--format", "xyt");
    RUN_OK("enhance", "set/deeper/v1.2.tif", "-o", "one.png", "--dpi", "400");
    RUN_OK("minutiae", "set/left thumb.png", "-o", "one.xyt", "--dpi", "400");
    assert_same_file("maps/deeper/v1.2.png", "one.png");
    assert_same_file("points/left thumb.xyt", "one.xyt");
    RUN_OK("enhance", "set", "-o", "working", "--dpi", "400", "--working");
    assert_same_file("working/left thumb.png", "steps/left thumb/input.png");
    assert_near(scratch_load("working/left thumb.png").width,
                1.25 * scratch_load("set/left thumb.png").width, 1);
}

static void an_unreadable_image_fails_the_command_but_not_the_others(void **state) {
    (void)state;
    scratch_file("set/1_1.png", "not an image");
    scratch_save(synthetic(0, 0), "set/1_2.png");
    Outcome outcome = RUN("minutiae", "set", "-o", "points");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "set/1_1.png: ");
    assert_true(points_in(file_text(scratch_path("points/1_2.csv"))).count > 10);
}

static void a_scale_that_would_exhaust_memory_is_refused(void **state) {
    (void)state;
    scratch_save(image_filled(2000, 2000, 0, test_arena()), "set/big.png");
    const char *const inputs[] = {"set/big.png", "set"};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        Outcome outcome = RUN("enhance", inputs[i], "-o", "out", "--dpi", "50");
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.err, "set/big.png: ");
    }
}

static void inputs_are_never_replaced_or_mixed_with_outputs(void **state) {
    (void)state;
    scratch_save(synthetic(0, 0), "kept.png");
    const char *const names[] = {"set/1_1.png", "set/1_2.png", "set/2_1.png"};
    for (int i = 0; i < COUNT_OF(names); i++)
        scratch_save(scratch_load("kept.png"), names[i]);
    scratch_file("set/list.csv", "path,finger\n1_1.png,1\n1_2.png,1\n2_1.png,2\n");
    assert_int_equal(RUN("enhance", "set/1_1.png", "-o", "./set//1_1.png").status, 2);
    assert_int_equal(RUN("enhance", "set", "-o", "set").status, 2);
    assert_int_equal(RUN("enhance", "set", "-o", "set/maps/flow").status, 2);
    assert_int_equal(RUN("enhance", "set/list.csv", "-o", "set").status, 2);
    assert_int_equal(RUN("minutiae", "set/1_1.png", "--overlay", "set/1_1.png").status, 2);
    assert_int_equal(RUN("match", "kept.png", "set/1_1.png", "--overlay", "set/1_1.png").status, 2);
    assert_same_file("set/1_1.png", "kept.png");
    RUN_OK("enhance", "set", "-o", "set-maps");
}

static void outputs_stay_in_their_folder_and_never_collide(void **state) {
    (void)state;
    const char *const names[] = {"set/1_1.png", "set/1_2.png", "set/2_1.png", "set/2_1.tif"};
    for (int i = 0; i < COUNT_OF(names); i++)
        scratch_save(image_filled(8, 8, 0, test_arena()), names[i]);
    Outcome outcome = RUN("enhance", "set", "-o", "maps");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "outputs of the same name");
    scratch_file("lists/up.csv",
                 "path,finger\n../set/1_1.png,1\n../set/1_2.png,1\n../set/2_1.png,2\n");
    RUN_OK("enhance", "lists/up.csv", "-o", "maps");
    assert_contains(output_of(RUN_TOOL("find", "maps")), "/1_1.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_map_is_binary_and_of_the_inputs_size_at_any_scale),
        TEST(stages_show_every_step_and_change_nothing),
        TEST(an_image_without_a_print_gives_empty_results_and_says_so),
        TEST(minutiae_are_in_the_originals_pixels),
        TEST(minutiae_agree_with_those_of_nbis),
        TEST(match_tells_fingers_apart_either_way_round),
        TEST(a_folder_gives_what_its_images_give_one_by_one),
        TEST(an_unreadable_image_fails_the_command_but_not_the_others),
        TEST(a_scale_that_would_exhaust_memory_is_refused),
        TEST(inputs_are_never_replaced_or_mixed_with_outputs),
        TEST(outputs_stay_in_their_folder_and_never_collide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
