/* Error rates on real prints, through the command line, against the limits that we promise. */
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

/* The EER in percent of the only experiment in the database. */
static double stored_eer(void) {
    const char *value = strstr(RUN_OK("table", "--format", "json"), "\"eer_percent\":");
    assert_non_null(value);
    return strtod(value ? strchr(value, ':') + 1 : "100", NULL);
}

static void assert_papers_method_within(const char *set, double limit) {
    RUN_OK("run", shared_path(set), "--enhancer", "facet", "--matcher", "tico", "--dpi", "500");
    assert_near(stored_eer(), 0, limit);
}

static void assert_default_within(const char *set, double limit) {
    RUN_OK("run", shared_path(set), "--enhancer", "flow");
    assert_near(stored_eer(), 0, limit);
}

static void facet_on_the_papers_first_sensor(void **state) {
    (void)state;
    assert_papers_method_within("data/fvc2000-db1-b", 6.0);
}

static void facet_on_the_papers_second_set(void **state) {
    (void)state;
    assert_papers_method_within("data/fvs-168", 0.8);
}

/* The limit is half the error of the best other open system. */
static void flow_on_dragged_skin(void **state) {
    (void)state;
    assert_default_within("data/fvc2004-db1-b", 4.27);
}

static void flow_on_inked_cards(void **state) {
    (void)state;
    assert_default_within("data/minex-inked", 2.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(facet_on_the_papers_first_sensor),
        TEST(facet_on_the_papers_second_set),
        TEST(flow_on_dragged_skin),
        TEST(flow_on_inked_cards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
