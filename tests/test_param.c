#include "core/random.h"
#include "enhance/enhancer.h"
#include "tests/support/check.h"

static const Method TOY = {.name = "toy",
                           .params = {{"n", PARAM_WHOLE, "3", 1, 9, ""},
                                      {"x", PARAM_REAL, "0.5", -2, 2000, ""},
                                      {"flag", PARAM_SWITCH, "on", 0, 1, ""},
                                      {"set", PARAM_SET, "2+3", 2, 30, ""}}};

static Settings parsed(const Method *method, const char *text) {
    Settings settings;
    Error error;
    assert_ok(settings_parse(method, text, &settings, &error), &error);
    return settings;
}

static const char *shortest(const char *text) {
    Settings settings = parsed(&TOY, text);
    return spec_shortest(&TOY, &settings, test_arena());
}

static void values_are_read_by_kind(void **state) {
    (void)state;
    Settings settings = parsed(&TOY, "set=5+2,flag=off,x=-1.25");
    const double expected[] = {3, -1.25, 0, 36};
    assert_memory_equal(settings.values, expected, sizeof expected);
    assert_string_equal(spec_resolved(&TOY, &settings, test_arena()),
                        "toy:n=3,x=-1.25,flag=off,set=2+5");
}

static void equal_settings_have_one_name(void **state) {
    (void)state;
    assert_string_equal(shortest(""), "toy");
    assert_string_equal(shortest("set=3+2,x=.50,n=3.0,flag=on"), "toy");
    assert_string_equal(shortest("set=30,x=1e3"), "toy:x=1000,set=30");
    assert_string_equal(shortest("x=-0"), "toy:x=0");
}

static void a_name_gives_back_its_settings(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < 100; i++) {
        Settings first = parsed(&TOY, arena_printf(test_arena(), "x=%.17g", random_unit(&random)));
        Settings second = parsed(&TOY, spec_resolved(&TOY, &first, test_arena()) + sizeof "toy");
        assert_memory_equal(&first, &second, sizeof first);
    }
}

static void mistakes_say_what_is_valid(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"m=1", "toy: no parameter 'm' (valid: n, x, flag, set)"},
        {"n=10", "n cannot be '10' (valid: whole, 1 to 9)"},
        {"n=2.5", "whole"},
        {"n=0x2", "whole"},
        {"x=nan", "-2 to 2000"},
        {"x=", "-2 to 2000"},
        {"x=1px", "-2 to 2000"},
        {"flag=1", "on or off"},
        {"set=2+", "joined by +"},
        {"set=1+2", "joined by +"},
        {"n", "as in n=3"},
        {"n=1,n=2", "twice"},
        {"n=1..3", "not a range"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Settings settings;
        Error error;
        assert_false(settings_parse(&TOY, cases[i][0], &settings, &error));
        assert_true(error.misuse);
        assert_contains(error.message, cases[i][1]);
    }
}

/* The names that a sweep gives, or its error. */
static const char *swept(const char *text) {
    Settings *settings;
    int count;
    Error error;
    if (!settings_parse_sweep(&TOY, text, test_arena(), &settings, &count, &error))
        return arena_printf(test_arena(), "%s", error.message);
    const char *names = "";
    for (int i = 0; i < count; i++)
        names = arena_printf(test_arena(), "%s%s ", names,
                             spec_shortest(&TOY, &settings[i], test_arena()));
    return names;
}

static void ranges_give_every_combination(void **state) {
    (void)state;
    assert_string_equal(swept("n=2..4"), "toy:n=2 toy toy:n=4 ");
    assert_string_equal(swept("n=1..6:3,set=4..5"),
                        "toy:n=1,set=4 toy:n=1,set=5 toy:n=4,set=4 toy:n=4,set=5 ");
    assert_string_equal(swept("x=-0.3..0.3:0.1"), "toy:x=-0.3 toy:x=-0.2 toy:x=-0.1 toy:x=0 "
                                                  "toy:x=0.1 toy:x=0.2 toy:x=0.3 ");
}

static void bad_ranges_are_refused(void **state) {
    (void)state;
    assert_contains(swept("n=4..2"), "FROM..TO");
    assert_contains(swept("n=1..2:0"), "FROM..TO");
    assert_contains(swept("n=8..10"), "cannot be '10'");
    assert_contains(swept("n=1..2:0.5"), "cannot be '1.5'");
    assert_contains(swept("x=0..1:1e-300"), "at most 1000");
    assert_contains(swept("x=1..500,n=1..3"), "at most 1000");
}

static void every_default_is_valid_and_every_enhancer_is_found(void **state) {
    (void)state;
    for (int i = 0; i < enhancer_count(); i++) {
        const Method *method = &enhancer_at(i)->method;
        for (int p = 0; p < param_count(method); p++) {
            const Param *param = &method->params[p];
            EnhancerSpec spec;
            Error error;
            const char *text =
                arena_printf(test_arena(), "%s:%s=%s", method->name, param->name, param->initial);
            assert_ok(enhancer_parse(text, &spec, &error), &error);
            assert_string_equal(spec_shortest(method, &spec.settings, test_arena()), method->name);
        }
    }
}

static void an_unknown_enhancer_lists_the_known(void **state) {
    (void)state;
    EnhancerSpec spec;
    Error error;
    assert_false(enhancer_parse("face:L=3", &spec, &error));
    assert_true(error.misuse);
    assert_contains(error.message, "no enhancer 'face'");
    assert_contains(error.message, " facet, ");
    assert_contains(error.message, " threshold)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(values_are_read_by_kind),
        TEST(equal_settings_have_one_name),
        TEST(a_name_gives_back_its_settings),
        TEST(mistakes_say_what_is_valid),
        TEST(ranges_give_every_combination),
        TEST(bad_ranges_are_refused),
        TEST(every_default_is_valid_and_every_enhancer_is_found),
        TEST(an_unknown_enhancer_lists_the_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
