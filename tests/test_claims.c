/* Verdicts on made-up scores whose truth is known. */
#include "core/random.h"
#include "eval/reproduce/claims.h"
#include "tests/support/check.h"

enum { FINGERS = 40, GENUINE_EACH = 28 };

/* Distances between the genuine and impostor means, for EERs near 2.3%, 2.6% and 16%. */
static const double GOOD = 4, NEARLY_GOOD = 3.9, BAD = 2;

static const Result *result_with(double separation, uint64_t seed) {
    static const Experiment experiment = {.matcher = "tico"};
    Arena *arena = test_arena();
    Random random = {seed};
    Trial *trials = NULL;
    int count = 0;
    for (int a = 0; a < FINGERS; a++) {
        for (int i = 0; i < GENUINE_EACH; i++)
            *APPEND(arena, trials, count) = (Trial){separation + random_normal(&random), a, a};
        for (int b = 0; b < a; b++)
            *APPEND(arena, trials, count) = (Trial){random_normal(&random), a, b};
    }
    Ranking ranking = ranking_of(trials, count, arena);
    Replicates *replicates = NEW(arena, Replicates, 1);
    bootstrap_eers(&ranking, FINGERS, arena, replicates);
    Result *result = NEW(arena, Result, 1);
    *result = (Result){.experiment = &experiment,
                       .parts = NEW(arena, const Result *, 1),
                       .part_count = 1,
                       .rates = rates_of_ranking(&ranking),
                       .replicates = replicates};
    result->parts[0] = result;
    result->estimate = estimate_eer(&result->rates, replicates, FINGERS);
    result->interval = interval_of_eer(result->estimate);
    return result;
}

/* The separations of L = 2, 3, 4, 5 and MAP, whose noise is independent. */
static const Venue *venue_with(double l2, double l3, double l4, double l5, double map) {
    const double separations[] = {l2, l3, l4, l5, map};
    Venue *venue = NEW_ZEROED(test_arena(), Venue, 1);
    for (int i = 0; i < COUNT_OF(separations); i++)
        venue->results[i] = result_with(separations[i], (uint64_t)i);
    return venue;
}

static Finding map_judged(double margin, Venues venues) {
    const Claim claim = {.subject = FACET_MAP, .rivals = {FACET_L2, FACET_L5}, .margin = margin};
    return claim_judge(&claim, venues, test_arena());
}

static void a_claim_must_hold_against_every_rival_everywhere(void **state) {
    (void)state;
    const Venue *wins = venue_with(BAD, BAD, BAD, BAD, GOOD);
    const Venue *ties = venue_with(BAD, BAD, NEARLY_GOOD, BAD, GOOD);
    const Venue *loses = venue_with(BAD, BAD, BAD, GOOD, BAD);
    assert_int_equal(map_judged(0, (Venues){{wins, wins}, 2}), SUPPORTED);
    assert_int_equal(map_judged(0, (Venues){{wins, ties}, 2}), NOT_RESOLVED);
    assert_int_equal(map_judged(0, (Venues){{wins, loses}, 2}), CONTRADICTED);
    assert_int_equal(map_judged(0, (Venues){0}), NOT_TESTED);

    assert_int_equal(map_judged(0.05, (Venues){{ties}, 1}), SUPPORTED);
    assert_int_equal(map_judged(0.05, (Venues){{loses}, 1}), CONTRADICTED);
    assert_int_equal(map_judged(0.13, (Venues){{loses}, 1}), NOT_RESOLVED);
}

static Finding sizes_judged(const Venue *first, const Venue *second) {
    return best_size_judge((Venues){{first, second}, second ? 2 : 1}, test_arena());
}

static void the_best_size_differs_only_if_none_can_be_best_on_both(void **state) {
    (void)state;
    const Venue *three = venue_with(BAD, GOOD, BAD, BAD, GOOD);
    const Venue *five = venue_with(BAD, BAD, BAD, GOOD, GOOD);
    const Venue *either = venue_with(BAD, NEARLY_GOOD, BAD, GOOD, GOOD);
    assert_int_equal(sizes_judged(three, five), SUPPORTED);
    assert_int_equal(sizes_judged(five, five), CONTRADICTED);
    assert_int_equal(sizes_judged(three, either), NOT_RESOLVED);
    assert_int_equal(sizes_judged(three, NULL), NOT_TESTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_claim_must_hold_against_every_rival_everywhere),
        TEST(the_best_size_differs_only_if_none_can_be_best_on_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
