/* Plots, through gnuplot itself. */
#include "tests/support/check.h"
#include "tests/support/scores.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const KINDS[] = {"roc", "det", "scores", "rates", "eer"};
static const ScoreRecipe ORDINARY = {.fingers = 6, .gap = 2, .seed = 1};

/* Skips the test if there is no gnuplot. */
static const char *plot_svg(const char *kind) {
    RUN_TOOL("gnuplot", "--version");
    RUN_OK("plot", kind, "-o", "plot.svg", "--keep");
    return file_text(scratch_path("plot.svg"));
}

static void names_are_drawn_as_plain_text(void **state) {
    (void)state;
    for (const char *const *name = HOSTILE_NAMES; *name; name++)
        import_scores("two\nlines &#x41;", *name, ORDINARY);
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        const char *svg = plot_svg(KINDS[i]);
        for (const char *const *name = HOSTILE_NAMES; *name; name++)
            if (**name != '<')
                assert_contains(svg, *name);
        assert_contains(svg, "&amp;amp; a_b 5%d");
        assert_contains(svg, "two lines &amp;");
        assert_lacks(svg, "<b>");
    }
    assert_int_not_equal(access(scratch_path("ran"), F_OK), 0);
}

static void odd_scores_can_be_drawn(void **state) {
    (void)state;
    const char *const files[] = {"1 0\n-1 0\n", "1 2\n-1 1\n", "1 1e30\n-1 -1e30\n-1 0.5\n",
                                 "1 1e-30\n-1 0\n", "1 0.5\n-1 0.5\n"};
    for (int i = 0; i < COUNT_OF(files); i++)
        RUN_OK("import", scratch_file("odd.txt", files[i]), "--name", "x", "--dataset",
               arena_printf(test_arena(), "d%d", i));
    import_scores("d0", "perfect", (ScoreRecipe){.fingers = 4, .gap = 20});
    for (int i = 0; i < COUNT_OF(KINDS); i++)
        assert_contains(plot_svg(KINDS[i]), "d4");
}

static void the_kept_script_draws_the_picture_again_from_true_rates(void **state) {
    (void)state;
    RUN_OK("import", scratch_file("d.txt", "1 9\n1 8\n1 5\n1 2\n-1 6\n-1 4\n-1 3\n-1 1\n"),
           "--name", "x");
    plot_svg("roc");
    assert_contains(file_text(scratch_path("plot.dat")), "25 25\n75 25\n75 0\n100 0\n");
    assert_int_equal(unlink(scratch_path("plot.svg")), 0);
    output_of(RUN_TOOL("gnuplot", "plot.gp"));
    assert_contains(file_text(scratch_path("plot.svg")), "EER 25.00%");
}

static void the_extension_chooses_the_format(void **state) {
    (void)state;
    import_scores("a", "x", ORDINARY);
    import_scores("b", "x", ORDINARY);
    assert_contains(plot_svg("det"), "Mean of 2 datasets");
    RUN_OK("plot", "roc", "-o", "|it's.PNG", "--means");
    assert_memory_equal(file_text(scratch_path("|it's.PNG")), "\x89PNG", 4);
    RUN_OK("plot", "roc", "-o", "roc.pdf");
    assert_memory_equal(file_text(scratch_path("roc.pdf")), "%PDF", 4);
    assert_int_equal(RUN("plot", "roc", "-o", "roc.jpg").status, 2);
}

static void a_sweep_is_drawn_against_its_parameter(void **state) {
    (void)state;
    import_scores("d", "facet:rho=0", ORDINARY);
    assert_contains(RUN("plot", "sweep", "-o", "plot.svg").err, "no parameter varies");
    import_scores("d", "facet:rho=4", (ScoreRecipe){.fingers = 6, .gap = 20});
    import_scores("d", "facet", ORDINARY);
    assert_contains(plot_svg("eer"), ">rho<");
    assert_contains(file_text(scratch_path("plot.dat")), "\n4 0 0 ");
    assert_contains(RUN("plot", "eer", "--against", "L", "-o", "plot.svg").err, "vary: rho");
    assert_lacks(plot_svg("eer"), "[other pairs]");
    import_scores("d", "facet:rho=3", (ScoreRecipe){.fingers = 5, .gap = 2});
    assert_contains(plot_svg("eer"), "[other pairs]");
}

static void without_gnuplot_it_says_what_to_install_and_spoils_nothing(void **state) {
    (void)state;
    import_scores("d", "x", ORDINARY);
    scratch_file("roc.svg", "earlier");
    Outcome outcome = RUN_TOOL("env", "PATH=/nonexistent", program_path(), "plot", "roc", "-o",
                               "roc.svg", "--keep");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "gnuplot-nox");
    assert_string_equal(file_text(scratch_path("roc.svg")), "earlier");
    assert_contains(file_text(scratch_path("roc.gp")), "roc.dat");
}

static void the_mean_curve_is_a_staircase_too(void **state) {
    (void)state;
    const char *scores = scratch_file("d.txt", "1 9\n1 8\n1 5\n1 2\n-1 6\n-1 4\n-1 3\n-1 1\n");
    RUN_OK("import", scores, "--name", "x", "--dataset", "a");
    RUN_OK("import", scores, "--name", "x", "--dataset", "b");
    plot_svg("roc");
    const char *mean = strstr(file_text(scratch_path("plot.dat")), "Mean of 2");
    assert_non_null(mean);
    char *end = strstr(mean, "\n25 25\n");
    assert_non_null(end);
    assert_near(strtod(end + strlen("\n25 25\n"), &end), 75, 0.5);
    assert_true(strtod(end, NULL) == 25);
}

static void the_vertical_label_fits_one_row_of_small_panels(void **state) {
    (void)state;
    const double row_points = 165, letter_width = 0.6; /* of the type's size */
    import_scores("a", "x", ORDINARY);
    import_scores("b", "x", ORDINARY);
    plot_svg("roc");
    const char *label = strstr(file_text(scratch_path("plot.gp")), "Genuine acceptance");
    assert_non_null(label);
    double size = strtod(strstr(label, "font ',") + strlen("font ',"), NULL);
    assert_true(size > 7 && (double)strcspn(label, "\"") * letter_width * size <= row_points);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(names_are_drawn_as_plain_text),
        TEST(odd_scores_can_be_drawn),
        TEST(the_kept_script_draws_the_picture_again_from_true_rates),
        TEST(the_extension_chooses_the_format),
        TEST(a_sweep_is_drawn_against_its_parameter),
        TEST(without_gnuplot_it_says_what_to_install_and_spoils_nothing),
        TEST(the_mean_curve_is_a_staircase_too),
        TEST(the_vertical_label_fits_one_row_of_small_panels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
