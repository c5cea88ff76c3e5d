/* Whether intervals and verdicts mean what they say, in simulated studies whose truth is known.
 * `make simulate` runs many more studies, for the figures in docs/statistics.md. */
#include "core/random.h"
#include "eval/stats/interval.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DATASETS = 12, FULL_STUDIES = 2000 };
static const double FINGER_SHARE = 1.0 / 3; /* of the variance of genuine scores */

typedef struct {
    int datasets, fingers, impressions;
    int quick_studies;
    double most_coverage;
} Design;

/* Impostor scores are standard normal, and genuine ones lie 2 z higher, so both rates are `eer`
 * at the threshold z. */
typedef struct {
    double eer, z;
} Truth;

static const Design DESIGNS[] = {{1, 10, 8, 300, 1},
                                 {1, 50, 8, 30, 0.99},
                                 {12, 10, 8, 50, 0.99},
                                 {1, 5, 8, 300, 1},
                                 {1, 60, 2, 100, 1}};
static const Truth TRUTHS[] = {{0.01, 2.3263478740}, {0.05, 1.6448536270}};

static bool full;

static Estimate simulate_eer(Design design, Truth truth, Random *random, Arena *arena,
                             Replicates *replicates) {
    ArenaMark mark = arena_mark(arena);
    int images = design.fingers * design.impressions, count = 0;
    Trial *trials = NEW(arena, Trial, images * (images - 1) / 2);
    double level = 0; /* of this finger's genuine scores */
    for (int i = 0; i < images; i++) {
        if (i % design.impressions == 0)
            level = 2 * truth.z + sqrt(FINGER_SHARE) * random_normal(random);
        for (int j = i + 1; j < images; j++) {
            Trial trial = {random_normal(random), i / design.impressions, j / design.impressions};
            if (trial_genuine(trial))
                trial.score = level + sqrt(1 - FINGER_SHARE) * trial.score;
            trials[count++] = trial;
        }
    }
    Ranking ranking = ranking_of(trials, count, arena);
    Rates rates = rates_of_ranking(&ranking);
    bootstrap_eers(&ranking, design.fingers, arena, replicates);
    arena_release(arena, mark);
    return estimate_eer(&rates, replicates, design.fingers);
}

typedef struct {
    double covered, called_different; /* shares of the intervals, and of the studies */
} Tally;

/* Two equally good methods, which find different fingers hard. */
static void study(Design design, Truth truth, Random *random, Tally *tally, double weight) {
    Estimate eers[2][MOST_DATASETS], differences[MOST_DATASETS];
    for (int i = 0; i < design.datasets; i++) {
        Replicates replicates[2];
        for (int method = 0; method < 2; method++)
            eers[method][i] =
                simulate_eer(design, truth, random, test_arena(), &replicates[method]);
        differences[i] =
            estimate_difference(eers[0][i], eers[1][i], &replicates[0], &replicates[1]);
    }
    for (int method = 0; method < 2; method++) {
        Interval interval = interval_of_eer(estimate_mean(eers[method], design.datasets));
        if (interval.low <= truth.eer && truth.eer <= interval.high)
            tally->covered += weight / 2;
    }
    if (difference_of(estimate_mean(differences, design.datasets)).verdict != VERDICT_UNRESOLVED)
        tally->called_different += weight;
}

/* A quick run is allowed two standard errors of its own sampling. */
static double slack(double target, int samples) {
    return full ? 1e-9 : 2 * sqrt(target * (1 - target) / samples) + 1e-9;
}

static void check_design(Design design, Truth truth, Random *random) {
    int studies = full ? FULL_STUDIES : design.quick_studies;
    Tally tally = {0};
    for (int i = 0; i < studies; i++)
        study(design, truth, random, &tally, 1.0 / studies);
    if (full)
        printf("%2d x %2d fingers x %d impressions, EER %g%%: covered %.1f%%, called different "
               "%.1f%%\n",
               design.datasets, design.fingers, design.impressions, 100 * truth.eer,
               100 * tally.covered, 100 * tally.called_different);
    assert_true(tally.covered >= 0.90 - slack(0.90, 2 * studies));
    assert_true(tally.covered <= design.most_coverage + slack(0.99, 2 * studies));
    assert_true(tally.called_different <= 0.07 + slack(0.07, studies));
}

static void intervals_cover_the_truth_and_equal_methods_stay_unresolved(void **state) {
    (void)state;
    Random random = {1};
    for (int design = 0; design < COUNT_OF(DESIGNS); design++)
        for (int truth = 0; truth < COUNT_OF(TRUTHS); truth++)
            check_design(DESIGNS[design], TRUTHS[truth], &random);
}

int main(void) {
    full = getenv("FULL_SIMULATION") != NULL;
    const struct CMUnitTest tests[] = {
        TEST(intervals_cover_the_truth_and_equal_methods_stay_unresolved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
