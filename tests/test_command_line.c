/* What all commands have in common: help, parsing and exit statuses. */
#include "core/version.h"
#include "tests/support/check.h"

#include <string.h>

static const char *const commands[] = {"run",     "table",    "plot",     "report", "reproduce",
                                       "enhance", "minutiae", "match",    "import", "export",
                                       "merge",   "synth",    "manifest", "list"};

static void assert_misuse(Outcome outcome, const char *message) {
    assert_int_equal(outcome.status, 2);
    assert_string_equal(outcome.out, "");
    assert_contains(outcome.err, message);
    assert_contains(outcome.err, "--help'");
}

static void every_command_has_help_with_an_example_and_a_manual_section(void **state) {
    (void)state;
    const char *overview = RUN_OK("--help"), *manual = RUN_OK("--manual");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const char *help = RUN_OK(commands[i], "--help");
        const char *call = arena_printf(test_arena(), "ridgebench %s", commands[i]);
        assert_contains(overview, arena_printf(test_arena(), "\n  %s ", commands[i]));
        assert_contains(help, "\nExample:\n");
        assert_contains(strstr(help, "\nExample:\n"), call);
        assert_string_equal(RUN_OK("help", commands[i]), help);
        assert_contains(manual, arena_printf(test_arena(), ".SS\n\\&%s", call));
    }
}

static void the_manual_is_valid_roff(void **state) {
    (void)state;
    Outcome shown = RUN_TOOL("groff", "-man", "-ww", "-Tascii", "-P-cbou",
                             scratch_file("ridgebench.1", RUN_OK("--manual")));
    assert_string_equal(shown.err, "");
    assert_contains(output_of(shown), "--overlay FILE.png");
}

static void the_version_names_the_build(void **state) {
    (void)state;
    assert_contains(RUN_OK("--version"), "ridgebench " RIDGEBENCH_VERSION " (commit ");
}

static void mistyped_names_get_a_suggestion_and_the_valid_ones(void **state) {
    (void)state;
    assert_misuse(RUN("tabel"), "did you mean 'table'?); choose from run, table, plot");
    assert_misuse(RUN("match", "--overlya=x.png"), "'--overlya' (did you mean '--overlay'?)");
    assert_misuse(RUN("minutiae", "a.png", "--format", "ISO"), "did you mean 'iso'?");
    assert_misuse(RUN("match", "-z"), "unknown option '-z'; choose from --matcher");
    assert_lacks(RUN("frobnicate").err, "did you mean");
}

static void wrong_arguments_are_misuse(void **state) {
    (void)state;
    assert_misuse(run_program((const char *const[]){NULL}), "no command given");
    assert_misuse(RUN("match", "a.png"), "match needs IMAGE IMAGE");
    assert_misuse(RUN("match", "a", "b", "c"), "unexpected argument 'c'");
    assert_misuse(RUN("enhance", "a.png"), "--output PATH is required");
    assert_misuse(RUN("enhance", "a.png", "-o"), "--output needs a value");
    assert_misuse(RUN("enhance", "a.png", "-o", ""), "--output needs a value");
    assert_misuse(RUN("enhance", "a.png", "-o", "b.png", "-o", "c.png"), "only once");
    assert_misuse(RUN("enhance", "a.png", "--working=yes"), "--working takes no value");
}

static void numbers_are_checked(void **state) {
    (void)state;
    const char *const wrong[] = {"0", "-500", "5x", "nan", "1e99", "99999999999999999999", " "};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_misuse(RUN("minutiae", "a.png", "--dpi", wrong[i]), "--dpi takes");
        assert_misuse(RUN("minutiae", "a.png", "--threads", wrong[i]), "--threads takes");
    }
}

static void a_missing_file_is_a_failure_even_if_named_like_an_option(void **state) {
    (void)state;
    Outcome outcome = RUN("minutiae", "--", "--absent.png");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "ridgebench: --absent.png: ");
}

static void a_failed_write_to_standard_output_is_a_failure(void **state) {
    (void)state;
    Outcome outcome = RUN_TOOL("sh", "-c", "\"$0\" list >/dev/full", program_path());
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "standard output");
}

static void list_shows_methods_with_their_parameters(void **state) {
    (void)state;
    const char *const expected[] = {"\n  facet ", "\n  mrf ",     "\n  flow ", "\n  threshold ",
                                    "\n  tico ",  "\n  elastic ", " rho=",     " direction=on"};
    const char *list = RUN_OK("list");
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_contains(list, expected[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_command_has_help_with_an_example_and_a_manual_section),
        TEST(the_manual_is_valid_roff),
        TEST(the_version_names_the_build),
        TEST(mistyped_names_get_a_suggestion_and_the_valid_ones),
        TEST(wrong_arguments_are_misuse),
        TEST(numbers_are_checked),
        TEST(a_missing_file_is_a_failure_even_if_named_like_an_option),
        TEST(a_failed_write_to_standard_output_is_a_failure),
        TEST(list_shows_methods_with_their_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
