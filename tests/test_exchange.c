/* import and export, and the rates that come through them. */
#include "eval/exchange/import.h"
#include "eval/stats/rates.h"
#include "tests/support/check.h"
#include "tests/support/scores.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TABLE(...) RUN_OK("table", "--format", "csv", __VA_ARGS__)
#define WHOLE_TABLE() TABLE("--db", "ridgebench.db")

static const ScoreRecipe ORDINARY = {.fingers = 8, .gap = 2, .seed = 1};

static void assert_refused(Outcome outcome, const char *cause) {
    assert_int_not_equal(outcome.status, 0);
    assert_contains(outcome.err, cause);
    assert_int_not_equal(access(scratch_path("ridgebench.db"), F_OK), 0);
}

static Rates rates_of_files(const ScoreFiles *files) {
    ScoreSet *sets;
    int count, sizes[2] = {0};
    Error error;
    assert_ok(score_files_read(files, test_arena(), &sets, &count, &error), &error);
    Scores scores = sets->scores;
    double *kinds[] = {NEW(test_arena(), double, scores.count),
                       NEW(test_arena(), double, scores.count)};
    for (int64_t i = 0; i < scores.count; i++)
        kinds[scores.genuine[i]][sizes[scores.genuine[i]]++] = scores.value[i];
    return rates_of_scores(kinds[true], sizes[true], kinds[false], sizes[false], test_arena());
}

static double next_ratio(char **line) {
    char *rest;
    double numerator = strtod(strsep(line, "\t"), &rest);
    return *rest ? numerator / strtod(rest + 1, NULL) : numerator;
}

static void check_answers(char *line) {
    char *names = strsep(&line, "\t");
    const char *paths[2];
    ScoreFiles files = {paths, 0, SCORES_BY_CONTENT,
                        .distances = strstr(line, "\tdistance\t") != NULL};
    while (names && files.path_count < 2)
        paths[files.path_count++] =
            shared_path(arena_printf(test_arena(), "inputs/scores/%s", strsep(&names, "+")));
    const char *last = files.path_count == 2 ? paths[1] : files.distances ? "--distance" : NULL;
    Outcome outcome = RUN("import", "--name", "x", "--dataset", "d", paths[0], last);
    if (strstr(line, "\trefuse\t")) {
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.err, "line 13");
        return;
    }
    output_of(outcome);
    const char *table = WHOLE_TABLE();
    Rates rates = rates_of_files(&files);
    const struct {
        const char *column;
        double value;
    } figures[] = {{"genuine", (double)rates.genuine},
                   {"impostor", (double)rates.impostor},
                   {"eer_percent", rates.eer},
                   {NULL, fmin(rates.at_eer.fmr, rates.at_eer.fnmr)},
                   {NULL, fmax(rates.at_eer.fmr, rates.at_eer.fnmr)},
                   {"fmr100_percent", rates.fmr100.fnmr},
                   {"fmr1000_percent", rates.fmr1000.fnmr},
                   {"zero_fmr_percent", rates.zero_fmr.fnmr},
                   {"zero_fnmr_percent", rates.zero_fnmr.fmr}};
    for (int i = 0; i < COUNT_OF(figures); i++) {
        double expected = next_ratio(&line);
        assert_near(figures[i].value, expected, 1e-15);
        if (figures[i].column)
            assert_near(table_number(table, "d", "x", figures[i].column),
                        i < 2 ? expected : 100 * expected, 0.000501);
    }
}

static void every_reference_case_gives_its_exact_answer(void **state) {
    (void)state;
    char *rest = arena_printf(test_arena(), "%s",
                              file_text(shared_path("inputs/scores/expected-exact.tsv")));
    strsep(&rest, "\n");
    int cases = 0;
    for (; rest && *rest; cases++)
        check_answers(strsep(&rest, "\n"));
    assert_true(cases >= 17);
}

static void a_bad_row_is_refused_by_its_line_and_nothing_is_stored(void **state) {
    (void)state;
    const char *const rows[][2] = {{"a,c,0,nan", "finite"},
                                   {"a,c,0,", "missing"},
                                   {"a,c,2,1", "1 or 0"},
                                   {",,0,1", "some rows name"},
                                   {"a,c,0,0.5x", "number"}};
    const char *good = scores_file("good.csv", ORDINARY);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const char *text = arena_printf(
            test_arena(), "probe,gallery,genuine,score\na,b,1,9\nb,c,0,1\n%s\n", rows[i][0]);
        Outcome outcome = RUN("import", good, scratch_file("bad.csv", text), "--name", "x");
        assert_refused(outcome, rows[i][1]);
        assert_contains(outcome.err, "bad.csv: line 4");
    }
}

static void unusable_files_are_refused_with_the_cause(void **state) {
    (void)state;
    const char *high = scratch_file("high.txt", "a b 9\nc d 8\n");
    const char *low = scratch_file("low.txt", "a c 1\nb d 2\n");
    assert_refused(RUN("import", low, high, "--name", "x"), "add --distance");
    assert_refused(RUN("import", high, low, "--name", "x", "--distance"), "leave out --distance");
    assert_refused(RUN("import", high, "--name", "x"), "two files");
    assert_refused(
        RUN("import", high, scratch_file("cut.txt", "a c 1\r\n\r\nb 2\r\n"), "--name", "x"),
        "line 3: 2 fields");
    assert_refused(RUN("import", scratch_file("bob.txt", "1 2\n-1 1\n1 nan\n"), "--name", "x"),
                   "line 3: the score is \"nan\"");
    assert_refused(RUN("import", scratch_file("one.csv", "genuine,score\n1,2\n"), "--name", "x"),
                   "no impostor");
    assert_refused(RUN("import", "absent.csv", "--name", "x"), "No such file");
    assert_refused(RUN("import", high, low, "--name", "x", "--matcher", "tico"), "built in");
    const char *first = scores_file("a/db.csv", ORDINARY),
               *second = scores_file("b/db.csv", ORDINARY);
    assert_refused(RUN("import", first, second, "--name", "x"), "both be the dataset 'db'");
    assert_refused(RUN("import", first, second, "--name", "x", "--dataset", "d"), "one dataset");
}

static void each_format_comes_back_with_the_same_rates(void **state) {
    (void)state;
    import_scores("d", "first", ORDINARY);
    RUN_OK("export", "--format", "csv", "-o", "d.csv");
    RUN_OK("export", "--format", "bob", "-o", "d.txt");
    RUN_OK("export", "--format", "pyeer", "-o", "two");
    RUN_OK("import", "d.csv", "--name", "csv");
    RUN_OK("import", "d.txt", "--name", "bob");
    RUN_OK("import", "two/genuine.txt", "two/impostor.txt", "--name", "pyeer", "--dataset", "d");
    const char *table = TABLE("--baseline", "first");
    for (const char *const *format = SCORE_FORMAT_NAMES; *format; format++)
        assert_string_equal(table_cell(table, "d", *format, "eer_threshold"),
                            table_cell(table, "d", "first", "eer_threshold"));
    assert_true(table_number(table, "d", "csv", "difference_percent") == 0);
    assert_true(table_number(table, "d", "pyeer", "difference_percent") == 0);
    assert_string_equal(table_cell(table, "d", "bob", "interval"), "no finger names");
    assert_string_equal(table_cell(table, "d", "bob", "verdict"), "");
}

static void export_keeps_every_bit_and_any_name(void **state) {
    (void)state;
    const char *text = "probe,gallery,genuine,score\n\"a, \"\"1\"\"\",'=b,1,0.30000000000000004\n"
                       "'=b,c d,0,-1e-300\n";
    RUN_OK("import", scratch_file("in.csv", text), "--name", "x");
    RUN_OK("export", "-o", "out.csv");
    assert_string_equal(file_text(scratch_path("out.csv")), text);
    RUN_OK("export", "--format", "pyeer", "-o", "two");
    assert_string_equal(file_text(scratch_path("two/impostor.txt")), "=b c%20d -1e-300\n");
}

static void several_experiments_stay_apart_and_inside_the_folder(void **state) {
    (void)state;
    import_scores("d", "..", ORDINARY);
    import_scores("a/b", "..", (ScoreRecipe){.fingers = 5, .gap = 1});
    RUN_OK("export", "-o", "out");
    assert_contains(file_text(scratch_path("out/%2E./imported/a%2Fb.csv")), "5_3,5_4,1,");
    RUN_OK("export", "-o", "all.csv");
    RUN_OK("import", "all.csv", "--name", "..", "--db", "other.db");
    assert_string_equal(TABLE("--db", "other.db"), WHOLE_TABLE());

    import_scores("d", "second", ORDINARY);
    RUN_OK("export", "-o", "all.csv");
    assert_contains(RUN("import", "all.csv", "--name", "x").err, "one at a time");
    assert_contains(RUN("export", "--enhancer", "second", "-o", "ridgebench.db").err, "itself");
}

static const char *import_message(const char *rows) {
    const char *text = arena_printf(test_arena(), "probe,gallery,genuine,score\n%s", rows);
    Outcome outcome = RUN("import", scratch_file("d.csv", text), "--name", "x");
    output_of(outcome);
    return outcome.err;
}

static void fingers_come_from_names_or_links_but_never_against_the_labels(void **state) {
    (void)state;
    assert_contains(import_message("1_1,1_2,1,9\n1_3,1_4,1,9\n1_5,2_1,0,1\n"), "of 2 fingers");
    assert_contains(import_message("a,b,1,9\nc,d,1,8\na,c,0,1\nb,d,0,2\n"), "of 2 fingers");
    assert_contains(import_message("a,b,1,9\nb,c,1,8\na,c,0,1\n"), "no interval");
    assert_contains(import_message("a,b,1,9\nc,d,1,8\ne,f,0,1\n"), "no interval");
    assert_contains(import_message("a,a,1,9\nb,b,1,8\na,b,0,1\n"), "2 genuine");
    assert_contains(import_message("1_1,1_1,1,99\n1_1,1_2,1,9\n1_1,2_1,0,1\n"), "left out 1 ");
}

static void a_symmetric_matrix_counts_each_pair_once(void **state) {
    (void)state;
    const char *half = "probe,gallery,genuine,score\n", *full = half, *uneven = half;
    for (int a = 0; a < 12; a++)
        for (int b = 0; b < 12; b++) {
            int genuine = a / 3 == b / 3;
            const char *row =
                arena_printf(test_arena(), "%d_%d.png,%d_%d.png,%d,%d", a / 3 + 1, a % 3 + 1,
                             b / 3 + 1, b % 3 + 1, genuine, 30 * genuine + a + b);
            half = a < b ? arena_printf(test_arena(), "%s%s\n", half, row) : half;
            full = arena_printf(test_arena(), "%s%s\n", full, row);
            uneven = arena_printf(test_arena(), "%s%s.%d\n", uneven, row, a < b);
        }
    RUN_OK("import", scratch_file("d.csv", half), "--name", "half");
    assert_contains(RUN("import", scratch_file("d.csv", full), "--name", "full").err, "66 pairs");
    RUN_OK("import", scratch_file("d.csv", uneven), "--name", "uneven");
    const char *table = RUN_OK("table", "--format", "csv", "--baseline", "half");
    assert_true(table_number(table, "d", "full", "genuine") == 12);
    assert_string_equal(table_cell(table, "d", "full", "verdict"), "unresolved");
    assert_true(table_number(table, "d", "uneven", "genuine") == 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_reference_case_gives_its_exact_answer),
        TEST(a_bad_row_is_refused_by_its_line_and_nothing_is_stored),
        TEST(unusable_files_are_refused_with_the_cause),
        TEST(each_format_comes_back_with_the_same_rates),
        TEST(export_keeps_every_bit_and_any_name),
        TEST(several_experiments_stay_apart_and_inside_the_folder),
        TEST(fingers_come_from_names_or_links_but_never_against_the_labels),
        TEST(a_symmetric_matrix_counts_each_pair_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
