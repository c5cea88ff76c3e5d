#include "image/io.h"
#include "tests/support/check.h"

#include <string.h>
#include <unistd.h>

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static const char *section(const char *page, const char *anchor) {
    const char *opening = arena_printf(test_arena(), "<section id=%s>", anchor);
    assert_contains(page, opening);
    const char *start = strstr(page, opening);
    return arena_printf(test_arena(), "%.*s", (int)(strstr(start, "</section>") - start), start);
}

static const char *report(void) {
    RUN_OK("report", "-o", "report.html");
    return file_text(scratch_path("report.html"));
}

static void run_two_methods(void) {
    RUN_OK("synth", "prints", "--fingers", "3", "--impressions", "2");
    RUN_OK("run", "prints", "--enhancer", "hong", "--enhancer", "facet:L=3");
}

/* Scores for 20 fingers, of which the first `missed` have a genuine score below every impostor's.
 */
static void import_scores(const char *name, int missed) {
    const char *text = "probe,gallery,genuine,score\n";
    for (int i = 0; i < 20; i++) {
        text = arena_printf(test_arena(), "%s%d_1.png,%d_2.png,1,%d\n", text, i, i,
                            i < missed ? -i : 2000 + i);
        for (int j = 0; j < i; j++)
            text = arena_printf(test_arena(), "%s%d_1.png,%d_1.png,0,%d\n", text, j, i, 20 * i + j);
    }
    RUN_OK("import", scratch_file("scores.csv", text), "--name", name, "--dataset", "set");
}

static void it_has_every_section_with_its_pictures(void **state) {
    (void)state;
    RUN_TOOL("gnuplot", "--version");
    run_two_methods();
    const char *page = report();
    assert_contains(page, "These prints are synthetic");
    assert_int_equal(count_of(section(page, "ranking"), "data:image/svg+xml"), 1);
    assert_int_equal(count_of(section(page, "curves"), "data:image/svg+xml"), 2);
    assert_int_equal(count_of(section(page, "prints"), "data:image/jpeg"), 3);
    assert_int_equal(count_of(section(page, "prints"), "data:image/png"), 3 * 2);
    assert_int_equal(count_of(section(page, "hardest"), "data:image/jpeg"), 3 + 4);
    assert_contains(section(page, "times"), "facet:L=3");
    assert_contains(section(page, "settings"), "rho=");
    assert_contains(page, "<pre>ridgebench run prints --enhancer hong --enhancer facet:L=3</pre>");
    assert_int_equal(count_of(page, "src="), count_of(page, "src=\"data:"));
}

static void the_hardest_pairs_are_those_that_sql_finds(void **state) {
    (void)state;
    run_two_methods();
    RUN_OK("report", "-o", "report.html", "--enhancer", "hong");
    const char *hardest = section(file_text(scratch_path("report.html")), "hardest");
    for (int genuine = 0; genuine <= 1; genuine++) {
        const char *query = arena_printf(
            test_arena(),
            "SELECT probe || ' and ' || gallery || ':' FROM scores WHERE enhancer = 'hong' AND "
            "genuine = %d ORDER BY score %s LIMIT 1",
            genuine, genuine ? "ASC" : "DESC");
        const char *pair = output_of(RUN_TOOL("sqlite3", "ridgebench.db", query));
        assert_contains(
            hardest,
            arena_printf(test_arena(),
                         "%s scores</h3>\n<div class=pairs>\n<figure tabindex=0><img alt=\"%.*s",
                         genuine ? "lowest" : "highest", (int)strlen(pair) - 1, pair));
    }
}

static void no_prints_leaves_only_plots(void **state) {
    (void)state;
    run_two_methods();
    RUN_OK("report", "-o", "report.html", "--no-prints");
    const char *page = file_text(scratch_path("report.html"));
    assert_int_equal(count_of(page, "data:image/"), count_of(page, "data:image/svg+xml"));
    assert_lacks(section(page, "prints"), "<img");
    assert_lacks(section(page, "hardest"), "<img");
    assert_contains(section(page, "hardest"), ".png: score ");
}

static void imported_scores_get_the_verdicts_in_words(void **state) {
    (void)state;
    import_scores("poor", 9);
    import_scores("good", 0);
    import_scores("close", 1);
    const char *page = report();
    assert_contains(page, "good has the lowest EER on set: 0.00%");
    assert_contains(page, "Worse, beyond noise, than good: poor.");
    assert_contains(page, "cannot resolve the difference from good: close.");
    assert_contains(section(page, "hardest"), "0_1.png and 0_2.png: score 2000");
    assert_contains(section(page, "prints"), "without images");
    RUN_OK("report", "-o", "report.html", "--baseline", "poor");
    assert_contains(file_text(scratch_path("report.html")),
                    "Better, beyond noise, than poor: good");
}

static void scores_without_names_still_give_a_report(void **state) {
    (void)state;
    RUN_OK("import", scratch_file("bob.txt", "1 5\n1 2\n-1 3\n-1 1\n"), "--name", "bare");
    const char *page = report();
    assert_contains(page, "50.00%.");
    assert_contains(page, "do not name their images");
}

static void moved_or_changed_images_are_not_shown(void **state) {
    (void)state;
    run_two_methods();
    output_of(RUN_TOOL("sh", "-c", "for f in prints/*.png; do echo >>$f; done"));
    const char *const causes[] = {"changed since the run", "No such file"};
    for (int i = 0; i < COUNT_OF(causes); i++) {
        Outcome outcome = RUN("report", "-o", "report.html");
        output_of(outcome);
        assert_contains(outcome.err, causes[i]);
        const char *page = file_text(scratch_path("report.html"));
        assert_lacks(section(page, "prints"), "<img");
        assert_contains(section(page, "hardest"), " paired</figcaption>");
        folder_remove(scratch_path("prints"));
    }
}

static void without_gnuplot_the_tables_remain(void **state) {
    (void)state;
    import_scores("good", 0);
    Outcome outcome =
        RUN_TOOL("env", "PATH=/nonexistent", program_path(), "report", "-o", "r.html");
    output_of(outcome);
    assert_contains(outcome.err, "gnuplot");
    const char *page = file_text(scratch_path("r.html"));
    assert_contains(section(page, "curves"), "gnuplot");
    assert_contains(section(page, "ranking"), "<table");
}

static void a_users_maps_are_shown_without_running_the_command_again(void **state) {
    (void)state;
    RUN_OK("synth", "prints", "--fingers", "3", "--impressions", "2");
    scratch_file("copy.sh", "touch \"$(dirname \"$0\")/ran\"; cp \"$1\" \"$2\"");
    RUN_OK("run", "prints", "--command",
           arena_printf(test_arena(), "mine=sh %s {in} {out}", scratch_path("copy.sh")));
    assert_int_equal(unlink(scratch_path("ran")), 0);
    assert_int_equal(count_of(section(report(), "prints"), "<img alt=\"mine: "), 3);
    assert_int_not_equal(access(scratch_path("ran"), F_OK), 0);
}

static void failures_and_duplicates_are_named(void **state) {
    (void)state;
    Error error;
    RUN_OK("synth", "prints", "--fingers", "3", "--impressions", "2");
    assert_ok(image_write_png(image_filled(99, 99, 255, test_arena()),
                              scratch_path("prints/synthetic-1_3.png"), test_arena(), &error),
              &error);
    output_of(RUN_TOOL("cp", "prints/synthetic-3_1.png", "prints/synthetic-2_3.png"));
    scratch_file("prints/synthetic-3_3.png", "damaged");
    RUN_OK("run", "prints", "--enhancer", "hong", "--skip-unreadable");
    const char *failures = section(report(), "failures");
    assert_contains(failures, "synthetic-1_3.png");
    assert_contains(failures, "synthetic-2_3.png");
    assert_contains(failures, "synthetic-3_3.png");
}

static void the_recorded_command_survives_a_shell(void **state) {
    (void)state;
    import_scores("good", 0);
    RUN_OK("report", "-o", "report.html", "--title", "it's $HOME");
    assert_contains(file_text(scratch_path("report.html")),
                    "--title &#39;it&#39;\\&#39;&#39;s $HOME&#39;");
}

static void a_failed_report_leaves_files_as_they_were(void **state) {
    (void)state;
    scratch_file("report.html", "earlier");
    assert_int_equal(RUN("report", "-o", "report.html").status, 1);
    assert_string_equal(file_text(scratch_path("report.html")), "earlier");
    import_scores("good", 0);
    assert_int_equal(RUN("report", "-o", "ridgebench.db").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_has_every_section_with_its_pictures),
        TEST(the_hardest_pairs_are_those_that_sql_finds),
        TEST(no_prints_leaves_only_plots),
        TEST(imported_scores_get_the_verdicts_in_words),
        TEST(scores_without_names_still_give_a_report),
        TEST(moved_or_changed_images_are_not_shown),
        TEST(without_gnuplot_the_tables_remain),
        TEST(a_users_maps_are_shown_without_running_the_command_again),
        TEST(failures_and_duplicates_are_named),
        TEST(the_recorded_command_survives_a_shell),
        TEST(a_failed_report_leaves_files_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
