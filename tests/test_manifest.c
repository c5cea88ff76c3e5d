#include "tests/support/check.h"

#include "dataset/folder.h"

#include <string.h>

static void make_images(const char *paths) {
    char *rest = arena_printf(test_arena(), "%s", paths);
    for (const char *path; (path = strsep(&rest, "|"));)
        scratch_file(path, "");
}

static Dataset opened(const char *name) {
    Dataset dataset;
    Error error;
    assert_ok(dataset_open(scratch_path(name), test_arena(), &dataset, &error), &error);
    return dataset;
}

static const char *refusal(const char *name) {
    Dataset dataset;
    Error error;
    assert_false(dataset_open(scratch_path(name), test_arena(), &dataset, &error));
    return arena_printf(test_arena(), "%s", error.message);
}

static void assert_same_labels(Dataset a, Dataset b) {
    assert_int_equal(a.sample_count, b.sample_count);
    for (int i = 0; i < a.sample_count; i++) {
        assert_string_equal(a.samples[i].name, b.samples[i].name);
        assert_string_equal(a.samples[i].impression, b.samples[i].impression);
        assert_string_equal(a.fingers[a.samples[i].finger], b.fingers[b.samples[i].finger]);
    }
}

static void rows_are_grouped_and_found_beside_the_manifest(void **state) {
    (void)state;
    make_images("set/a/x.png|set/y.png|set/z");
    scratch_file("set/mine.csv", "Finger;Path;DPI;Impression\n"
                                 "10;a\\x.png;512,5;10\n2;z;;1\n10;./y.png;1000;9\n");
    Dataset dataset = opened("set/mine.csv");
    assert_string_equal(dataset.name, "mine");
    assert_int_equal(dataset.finger_count, 2);
    assert_string_equal(dataset.samples[0].name, "z");
    assert_string_equal(dataset.samples[1].name, "y.png");
    assert_string_equal(dataset.samples[2].path, scratch_path("set/a/x.png"));
    assert_near(dataset.samples[0].dpi, 0, 0);
    assert_near(dataset.samples[2].dpi, 512.5, 0);
}

static void faults_are_named(void **state) {
    static const char *const CASES[][2] = {
        {"", "no rows below the header"},
        {"a.png,1\nd.png,1\n", "line 3: "},
        {"a.png,\n", "line 2: a.png has no finger"},
        {",1\n", "line 2: the path is missing"},
        {".,1\n", "is not a file"},
        {"a.png,1,1,1.000\n", "line 2: the dpi \"1.000\" is not between"},
        {"a.png,1\nb.png,1\n./a.png,2\n", "a.png is listed twice"},
        {"a.png,1,1\nb.png,1,1\nc.png,2,1\n", "a.png and b.png are both impression \"1\""},
        {"a.png,1\nb.png,2\n", "no genuine pairs"},
        {"a.png,ana\nb.png,ana\nc.png,Ana.\n", "differ only in spelling"},
        {"a.png,Jos\xc3\xa9\nb.png,Jos\xc3\xa9\nc.png,Jose\xcc\x81\n", "differ only in spelling"},
    };
    (void)state;
    make_images("a.png|b.png|c.png");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        scratch_file("m.csv",
                     arena_printf(test_arena(), "path,finger,impression,dpi\n%s", CASES[i][0]));
        assert_contains(refusal("m.csv"), CASES[i][1]);
    }
}

static void a_written_manifest_reads_as_its_folder_wherever_it_is_put(void **state) {
    (void)state;
    make_images("set/=a, \"b\"_1.png|set/=a, \"b\"_2.png|set/sub/ \xc3\xa9;\\_1.png|away/x");
    RUN_OK("manifest", "set", "-o", "set/inside.csv");
    RUN_OK("manifest", "set/", "-o", "away/outside.csv");
    scratch_file("away/printed.csv", RUN_OK("manifest", "set"));
    assert_same_labels(opened("set"), opened("set/inside.csv"));
    assert_same_labels(opened("set"), opened("away/outside.csv"));
    assert_same_labels(opened("set"), opened("away/printed.csv"));
}

static void corrections_are_not_overwritten(void **state) {
    (void)state;
    make_images("set/1_1.png|set/1_2.png|set/2_1.png|m.csv");
    Outcome outcome = RUN("manifest", "set", "-o", "m.csv");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "--force");
    assert_contains(refusal("m.csv"), "empty");
    RUN_OK("manifest", "set", "-o", "m.csv", "--force");
    assert_int_equal(opened("m.csv").sample_count, 3);
}

static void an_ambiguous_folder_gets_a_manifest_that_must_be_corrected(void **state) {
    (void)state;
    make_images("set/1_1.png|set/1_2.png|set/2_1.png|set/roc.png");
    Outcome outcome = RUN("manifest", "set", "-o", "m.csv");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, "Correct the manifest");
    assert_contains(refusal("m.csv"), "line 2: set/roc.png has no finger");
}

static void each_rule_and_a_pattern_settle_an_ambiguous_folder(void **state) {
    static const struct {
        const char *option, *value;
        int fingers;
    } CASES[] = {{"--by", "prefix", 2},      {"--by", "folder", 3},
                 {"--by", "folder-name", 2}, {"--by", "folder+prefix", 4},
                 {"--by", "stem", 3},        {"--pattern", "^(.).*_(.)", 3}};
    (void)state;
    make_images("set/a/x/7_1.png|set/a/x/7_2.png|set/a/x/8_1.png|set/a/y/7_1.png|set/b/x/7_1.png");
    assert_contains(refusal("set"), "--by folder+prefix");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        RUN_OK("manifest", "set", "-o", "m.csv", "--force", CASES[i].option, CASES[i].value);
        assert_int_equal(opened("m.csv").finger_count, CASES[i].fingers);
    }
    assert_int_equal(RUN("manifest", "set", "--pattern", "(").status, 2);
    assert_int_equal(RUN("manifest", "set", "--by", "colour").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(rows_are_grouped_and_found_beside_the_manifest),
        TEST(faults_are_named),
        TEST(a_written_manifest_reads_as_its_folder_wherever_it_is_put),
        TEST(corrections_are_not_overwritten),
        TEST(an_ambiguous_folder_gets_a_manifest_that_must_be_corrected),
        TEST(each_rule_and_a_pattern_settle_an_ambiguous_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
