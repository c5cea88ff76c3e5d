/* What the table compares, averages and marks; its formats; and the label check. */
#include "core/escape.h"
#include "core/file.h"
#include "tests/support/check.h"
#include "tests/support/scores.h"

#include <string.h>

#define TABLE(...) RUN_OK("table", "--format", "csv", __VA_ARGS__)

static const ScoreRecipe GOOD = {.fingers = 12, .gap = 4, .seed = 1};
static const ScoreRecipe POOR = {.fingers = 12, .gap = 1, .seed = 2};

static void rows_are_best_first_with_verdicts_and_means_last(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 2; i++) {
        const char *dataset = i ? "two" : "one";
        import_scores(dataset, "poor", (ScoreRecipe){12, 0.5, .seed = i});
        import_scores(dataset, "base", (ScoreRecipe){12, 2, .seed = 2 + i});
        import_scores(dataset, "twin", (ScoreRecipe){12, 2.01, .seed = 2 + i});
        import_scores(dataset, "good", (ScoreRecipe){12, 5, .seed = 4 + i});
    }
    const char *table = TABLE("--baseline", "base");
    const char *const verdicts[][2] = {
        {"good", "better"}, {"poor", "worse"}, {"twin", "unresolved"}, {"base", ""}};
    for (int i = 0; i < COUNT_OF(verdicts); i++)
        assert_string_equal(table_cell(table, "mean", verdicts[i][0], "verdict"), verdicts[i][1]);
    assert_true(strstr(table, "\ntwo,good") < strstr(table, "\ntwo,base"));
    assert_true(strstr(table, "\ntwo,poor") < strstr(table, "\nmean,good"));
    assert_near(2 * table_number(table, "mean", "poor", "eer_percent"),
                table_number(table, "one", "poor", "eer_percent") +
                    table_number(table, "two", "poor", "eer_percent"),
                0.002);
    assert_true(table_number(table, "one", "poor", "p_holm") >
                2 * table_number(table, "one", "poor", "p"));
    assert_string_equal(TABLE("--threads", "1"), TABLE("--threads", "3"));

    const char *filtered = TABLE("--dataset", "t*", "--enhancer", "good", "--baseline", "base");
    assert_null(table_cell(filtered, "one", "good", "verdict"));
    assert_null(table_cell(filtered, "two", "poor", "verdict"));
    assert_string_equal(table_cell(filtered, "two", "good", "difference_low_percent"),
                        table_cell(table, "two", "good", "difference_low_percent"));
    assert_contains(RUN("table", "--enhancer", "god").err, "there are: poor, base, twin, good");
    assert_int_equal(RUN("table", "--baseline", "god").status, 2);
}

static void means_are_over_the_same_datasets_and_say_what_they_omit(void **state) {
    (void)state;
    const char *const runs[][2] = {{"a", "x"}, {"b", "x"}, {"c", "x"},
                                   {"a", "y"}, {"b", "y"}, {"a", "z"}};
    for (int i = 0; i < COUNT_OF(runs); i++)
        import_scores(runs[i][0], runs[i][1], POOR);
    Outcome outcome = RUN("table", "--format", "csv");
    assert_true(table_number(outcome.out, "mean", "x", "datasets") == 2);
    assert_true(table_number(outcome.out, "mean", "y", "datasets") == 2);
    assert_null(table_cell(outcome.out, "mean", "z", "datasets"));
    assert_contains(outcome.err, "leave out c");
    assert_contains(RUN_OK("table"), "z has no mean: it lacks b.");
}

static void what_the_counts_cannot_show_is_marked(void **state) {
    (void)state;
    import_scores("d", "perfect", (ScoreRecipe){.fingers = 4, .gap = 20});
    import_scores("d", "too", (ScoreRecipe){.fingers = 4, .gap = 30});
    import_scores("tiny", "two", (ScoreRecipe){.fingers = 2, .gap = 2});
    const char *table = TABLE("--baseline", "perfect"), *text = RUN_OK("table");
    double bound = table_number(table, "d", "perfect", "ci_high_percent");
    double binomial = 100 * (1 - pow(0.025, 1.0 / 24));
    assert_true(bound >= binomial && bound < 1.1 * binomial);
    assert_true(table_number(table, "d", "too", "difference_high_percent") == bound);
    assert_true(table_number(table, "d", "perfect", "no_errors") == 1);
    assert_true(table_number(table, "d", "perfect", "fmr100_too_few") == 1);
    assert_contains(text, "below 15.");
    assert_contains(text, "*0.00");
    assert_contains(text, "too few fingers");
}

static void run_on_prints(const char *enhancer, const char *pairs) {
    RUN_OK("run", "prints", "--enhancer", enhancer, "--matcher", "tico", "--dpi", "500", "--pairs",
           pairs);
}

static void only_the_same_pairs_are_compared(void **state) {
    (void)state;
    RUN_OK("synth", "prints", "--fingers", "4", "--impressions", "4");
    run_on_prints("threshold", "fvc");
    run_on_prints("facet:L=3", "all");
    import_scores("prints", "same", (ScoreRecipe){4, 2, 1, "/data/synthetic-", ".xyt"});
    import_scores("prints", "other", (ScoreRecipe){5, 2, 1, "synthetic-", ".png"});
    const char *table = TABLE("--baseline", "facet:W=16,L=3");
    assert_null(table_cell(table, "prints", "threshold", "verdict"));
    assert_contains(RUN_OK("table"), "Not shown for prints: threshold / tico");
    assert_contains(RUN_OK("table", "--enhancer", "threshold"), "prints (synthetic)");
    assert_string_not_equal(table_cell(table, "prints", "same", "verdict"), "");
    assert_string_equal(table_cell(table, "prints", "other", "verdict"), "");
    assert_true(table_number(table, "prints", "other", "other_pairs") == 1);
}

static void names_stay_text_in_every_format(void **state) {
    (void)state;
    for (const char *const *name = HOSTILE_NAMES; *name; name++)
        import_scores("two\nlines", *name, GOOD);
    const char *csv = TABLE("--db", "ridgebench.db"), *text = RUN_OK("table");
    for (const char *const *name = HOSTILE_NAMES; *name; name++) {
        assert_non_null(table_cell(csv, "two\nlines", *name, "genuine"));
        assert_contains(text, *name);
    }
    assert_contains(csv, ",'=1+1,");
    assert_contains(text, "two lines:");
    const char *json = RUN_OK("table", "--format", "json");
    assert_contains(json, "{\"dataset\": \"two\\nlines\", \"enhancer\": \"it's \\\"so\\\", then\"");
    const char *markdown = RUN_OK("table", "--format", "markdown");
    assert_contains(markdown, "&lt;b&gt;&amp;amp; a\\_b 5%d");
    assert_contains(markdown, "{x}^2\\~#\\|\\*\\[a\\]\\\\n");
    const char *latex = RUN_OK("table", "--format", "latex");
    assert_contains(latex, "\\textless{}b\\textgreater{}\\&amp; a\\_b 5\\%d");
    assert_contains(latex, "\\textasciigrave{}touch ran\\textasciigrave{} \\$x");
}

static void escapes_cope_with_broken_and_active_text(void **state) {
    (void)state;
    Arena *arena = test_arena();
    assert_string_equal(escape_json("caf\xe9 \xc3\xa9\xe2\x82", arena), "\"caf? \xc3\xa9?\?\"");
    assert_string_equal(escape_terminal("\x1b[2J", arena), " [2J");
    assert_string_equal(escape_html("<a b='c'>\"&", arena), "&lt;a b=&#39;c&#39;&gt;&quot;&amp;");
    assert_string_equal(escape_latex("a---b''", arena), "a-{}-{}-b'{}'");
    assert_string_equal(escape_shell("it's", arena), "'it'\\''s'");
}

static void copy_print(const char *from, const char *to) {
    Bytes bytes;
    Error error;
    assert_ok(file_read(scratch_path(from), 1 << 24, test_arena(), &bytes, &error) &&
                  file_write(scratch_path(to), bytes, test_arena(), &error),
              &error);
}

static const char *summary_of(const char *folder) {
    return RUN_OK("run", folder, "--enhancer", "facet", "--matcher", "tico", "--dpi", "500");
}

static void the_label_check_finds_a_duplicate(void **state) {
    (void)state;
    RUN_OK("synth", "prints", "--fingers", "5", "--impressions", "3");
    assert_contains(summary_of("prints"), "nothing suspicious");
    copy_print("prints/synthetic-1_1.png", "prints/synthetic-2_9.png");
    assert_contains(summary_of("prints"), "synthetic-1_1.png and synthetic-2_9.png are duplicates: "
                                          "the same image, under different fingers");
}

static void the_label_check_finds_a_print_under_the_wrong_finger(void **state) {
    (void)state;
    const char *manifest = "path,finger\n";
    for (int finger = 101; finger <= 110; finger++)
        for (int i = 1; i <= 4; i++)
            manifest = arena_printf(test_arena(), "%s%s/%d_%d.tif,%d\n", manifest,
                                    shared_path("data/fvc2002-db1-b"), finger, i,
                                    finger == 103 && i == 2 ? 107 : finger);
    const char *summary = summary_of(scratch_file("wrong.csv", manifest));
    assert_contains(summary, "103_2.tif are labelled as different fingers but score like one");
    assert_lacks(summary, "107_");
}

static void the_better_peer_is_found_better(void **state) {
    (void)state;
    const char *const peers[] = {"nbis", "gbfen+sourceafis"};
    for (int i = 0; i < 24; i++) {
        const char *name = arena_printf(test_arena(), "peers/scores/%s/fvc%d-db%d-b.csv",
                                        peers[i / 12], 2000 + i % 12 / 4 * 2, i % 4 + 1);
        RUN_OK("import", shared_path(name), "--name", peers[i / 12]);
    }
    const char *table = TABLE("--baseline", "nbis");
    assert_near(table_number(table, "mean", peers[1], "eer_percent"), 5.05, 0.005);
    assert_string_equal(table_cell(table, "mean", peers[1], "verdict"), "better");
}

static void assert_latex_fits(const char *packages) {
    scratch_file("rates.tex", RUN_OK("table", "--format", "latex"));
    scratch_file("verdicts.tex", RUN_OK("table", "--format", "latex", "--baseline", "base"));
    scratch_file("paper.tex",
                 arena_printf(test_arena(),
                              "\\documentclass{article}\\usepackage{%s}\\begin{document}\n"
                              "\\begin{table}\\input{rates}\\end{table}\n"
                              "\\begin{table}\\input{verdicts}\\end{table}\\end{document}\n",
                              packages));
    assert_lacks(output_of(RUN_TOOL("pdflatex", "-interaction=nonstopmode", "paper.tex")),
                 "Overfull");
}

static void latex_fits_the_page_of_a_plain_article(void **state) {
    (void)state;
    RUN_TOOL("pdflatex", "--version");
    import_scores("d", "base", POOR);
    import_scores("d", "facet:L=2+3,W=24,rho=0.5", GOOD);
    assert_latex_fits("booktabs");
    assert_contains(file_text(scratch_path("rates.tex")), "Matcher: imported.");
    for (const char *const *name = HOSTILE_NAMES; *name; name++)
        import_scores("d", *name, (ScoreRecipe){.fingers = 5, .gap = 2});
    assert_latex_fits("booktabs,graphicx");
}

static void a_baseline_passes_the_filters_alone(void **state) {
    (void)state;
    const char *const systems[][2] = {{"peer", "theirs"}, {"rival", "theirs"}, {"mine", "ours"}};
    for (int i = 0; i < COUNT_OF(systems); i++)
        RUN_OK("import", scores_file("d.csv", i == 2 ? GOOD : POOR), "--name", systems[i][0],
               "--matcher", systems[i][1]);
    const char *table = TABLE("--matcher", "ours", "--baseline", "peer");
    assert_string_equal(table_cell(table, "d", "mine", "verdict"), "better");
    assert_null(table_cell(table, "d", "rival", "verdict"));
    assert_string_equal(
        table, TABLE("--matcher", "ours", "--baseline", "peer", "--baseline-matcher", "theirs"));
}

static void thresholds_refuse_the_options_that_they_cannot_honour(void **state) {
    (void)state;
    import_scores("d", "x", GOOD);
    assert_contains(RUN_OK("table", "--thresholds"), "EER at");
    assert_int_equal(RUN("table", "--thresholds", "--means").status, 2);
    assert_int_equal(RUN("table", "--thresholds", "--baseline", "x").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(rows_are_best_first_with_verdicts_and_means_last),
        TEST(means_are_over_the_same_datasets_and_say_what_they_omit),
        TEST(what_the_counts_cannot_show_is_marked),
        TEST(only_the_same_pairs_are_compared),
        TEST(names_stay_text_in_every_format),
        TEST(escapes_cope_with_broken_and_active_text),
        TEST(the_label_check_finds_a_duplicate),
        TEST(the_label_check_finds_a_print_under_the_wrong_finger),
        TEST(the_better_peer_is_found_better),
        TEST(latex_fits_the_page_of_a_plain_article),
        TEST(a_baseline_passes_the_filters_alone),
        TEST(thresholds_refuse_the_options_that_they_cannot_honour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
