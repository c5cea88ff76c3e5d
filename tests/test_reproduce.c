/* `reproduce` through the command line, on small generated sets under the public sets' names. */
#include "dataset/synth.h"
#include "image/io.h"
#include "tests/support/check.h"

#include <string.h>
#include <unistd.h>

static void make_set(const char *name, int fingers, uint64_t seed) {
    Arena *arena = test_arena();
    const char *folder = scratch_path(arena_printf(arena, "data/%s", name));
    Error error;
    assert_ok(folder_make(folder, arena, &error), &error);
    for (int f = 0; f < fingers; f++) {
        const SynthFinger *finger = synth_finger(seed, f, arena);
        for (int i = 0; i < 2; i++) {
            const char *path = arena_printf(arena, "%s/%d_%d.png", folder, f + 1, i + 1);
            assert_ok(image_write_png(synth_impression(finger, i, arena).grey, path, arena, &error),
                      &error);
        }
    }
}

static const char *written(const char *name) {
    return file_text(scratch_path(name));
}

static bool exists(const char *name) {
    return access(scratch_path(name), F_OK) == 0;
}

static const char *mean_rows(const char *csv) {
    assert_contains(csv, "\nmean,");
    return strstr(csv, "\nmean,");
}

static void every_table_and_panel_is_written(void **state) {
    (void)state;
    const char *const sets[] = {"fvc2000-db1-a", "fvc2000-db1-b", "fvc2004-db2-b", "fvs-168",
                                "minex-inked"};
    for (int i = 0; i < COUNT_OF(sets); i++)
        make_set(sets[i], 3, (uint64_t)i);
    const char *text = RUN_OK("reproduce", "-o", "out", "--db", "kept.db");
    assert_contains(text, "DB1 (fvc2000-db1-a)");
    assert_contains(text, "Mean of 2 FVC sets");
    assert_contains(text, "fvs-168 has 6 images here and 168 as published");
    assert_contains(text, written("out/table1.txt"));
    assert_contains(written("out/reproduction.md"), written("out/table1.md"));
    assert_contains(written("out/table1.md"), " 8.8 ");
    assert_contains(written("out/table2.csv"), "facet: selection,200,");
    assert_contains(written("out/methods.csv"), "minex-inked,mrf:direction=off,tico,3,12,");
    assert_lacks(written("out/verdicts.csv"), "not tested");
    assert_string_equal(written("out/panels/.gitignore"), "*\n");
    assert_true(exists("out/panels/facet-figure2.png") && exists("out/panels/mrf-figure5.png"));
    assert_true(exists("out/figure7.png") || strstr(text, "gnuplot"));

    const char *fvc_only = RUN_OK("table", "--db", "kept.db", "--format", "csv", "--dataset",
                                  "fvc*-b", "--enhancer", "facet*");
    assert_string_equal(mean_rows(written("out/table1.csv")), mean_rows(fvc_only));
    assert_memory_equal(written("out/table1.csv"), fvc_only, strcspn(fvc_only, "\n") + 1);
}

static void one_set_is_enough_and_gives_the_same_rates_twice(void **state) {
    (void)state;
    make_set("fvs-168", 3, 1);
    const char *text = RUN_OK("reproduce", "-o", "first");
    assert_contains(text, "scripts/fetch-data.sh");
    assert_contains(text, "Figure 7 was not drawn: DB1 is missing");
    assert_contains(written("first/verdicts.csv"), "facet beats A and B,missing,not tested");
    assert_false(exists("first/panels/mrf-figure8.png"));
    assert_false(exists("first/.unfinished"));
    RUN_OK("reproduce", "-o", "second", "--threads", "1");
    assert_string_equal(written("first/table1.csv"), written("second/table1.csv"));
    assert_string_equal(written("first/methods.csv"), written("second/methods.csv"));
}

static void without_data_it_says_how_to_get_some(void **state) {
    (void)state;
    Outcome outcome = RUN("reproduce", "--data", "nowhere", "-o", "out");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "fvc2000-db1-b");
    assert_contains(outcome.err, "scripts/fetch-data.sh");
    assert_false(exists("out"));
}

static void synthetic_prints_are_never_the_papers_data(void **state) {
    (void)state;
    RUN_OK("synth", "data/fvc2000-db1-b", "--fingers", "2", "--impressions", "2");
    Outcome outcome = RUN("reproduce", "-o", "out");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "Synthetic prints cannot stand in");

    make_set("fvs-168", 2, 1);
    assert_contains(RUN_OK("reproduce", "-o", "out"), "holds synthetic prints");
    assert_lacks(written("out/table1.csv"), "fvc2000-db1-b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_table_and_panel_is_written),
        TEST(one_set_is_enough_and_gives_the_same_rates_twice),
        TEST(without_data_it_says_how_to_get_some),
        TEST(synthetic_prints_are_never_the_papers_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
