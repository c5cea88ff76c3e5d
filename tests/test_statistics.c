/* Rates, the bootstrap and the distributions, against plain versions and published values. */
#include "core/random.h"
#include "eval/plot/curve.h"
#include "eval/stats/distribution.h"
#include "eval/stats/interval.h"
#include "tests/support/check.h"

#include <omp.h>
#include <string.h>

/* `levels` is roughly how many distinct scores there are to a standard deviation. */
static Ranking random_ranking(Random *random, int fingers, int count, double levels) {
    Trial *trials = NEW(test_arena(), Trial, count);
    double gap = 4 * random_unit(random) - 0.5;
    for (int i = 0; i < count; i++) {
        int finger = random_below(random, fingers);
        int other = i % 3 ? (finger + 1 + random_below(random, fingers - 1)) % fingers : finger;
        double score = random_normal(random) + (finger == other ? gap : 0);
        trials[i] = (Trial){round(score * levels) / levels, finger, other};
    }
    return ranking_of(trials, count, test_arena());
}

typedef struct {
    int64_t false_matches, false_non_matches, genuine, impostor;
} Counts;

static Counts count_errors(const Ranking *ranking, const int32_t *times, double threshold) {
    Counts counts = {0};
    for (int64_t i = 0; i < ranking->count; i++) {
        Trial trial = ranking->trials[i];
        if (trial_genuine(trial)) {
            counts.genuine += times[trial.finger];
            counts.false_non_matches += trial.score < threshold ? times[trial.finger] : 0;
        } else {
            int weight = times[trial.finger] * times[trial.other];
            counts.impostor += weight;
            counts.false_matches += trial.score >= threshold ? weight : 0;
        }
    }
    return counts;
}

/* FVC's rule word for word, counting afresh at every threshold. */
static double literal_eer(const Ranking *ranking, const int32_t *times) {
    double largest = -INFINITY, smallest = INFINITY, sum_at_largest = NAN, sum_at_smallest = 1;
    for (int64_t i = 0; i < ranking->count; i++) {
        double threshold = ranking->trials[i].score;
        Counts at = count_errors(ranking, times, threshold);
        if (!at.genuine || !at.impostor)
            return NAN;
        double fmr = (double)at.false_matches / (double)at.impostor;
        double fnmr = (double)at.false_non_matches / (double)at.genuine;
        if (fnmr <= fmr && threshold > largest) {
            largest = threshold;
            sum_at_largest = fnmr + fmr;
        }
        if (fnmr >= fmr && threshold < smallest) {
            smallest = threshold;
            sum_at_smallest = fnmr + fmr;
        }
    }
    return fmin(sum_at_largest, sum_at_smallest) / 2;
}

static void scores_of_any_size_and_sign_are_ranked(void **state) {
    (void)state;
    const double falling[] = {1e308,   3,  1 + 0x1p-52,  1,     5e-324, 0,
                              -5e-324, -1, -1 - 0x1p-52, -1e308};
    Trial trials[COUNT_OF(falling)];
    for (int i = 0; i < COUNT_OF(falling); i++)
        trials[i * 7 % COUNT_OF(falling)] = (Trial){falling[i], i, 0};
    Ranking ranking = ranking_of(trials, COUNT_OF(falling), test_arena());
    for (int i = 0; i < COUNT_OF(falling); i++)
        assert_int_equal(ranking.trials[i].finger, i);
}

static void thresholds_give_their_rates(void **state) {
    (void)state;
    const double genuine[] = {9, 8, 5, 2}, impostor[] = {6, 4, 3, 1};
    Rates rates = rates_of_scores(genuine, 4, impostor, 4, test_arena());
    assert_true(rates.eer == 0.25 && rates.at_eer.threshold == 5);
    assert_true(rates.zero_fmr.fnmr == 0.5 && rates.zero_fmr.threshold == 8);
    assert_true(rates.zero_fnmr.fmr == 0.75 && rates.zero_fnmr.threshold == 2);
}

static void every_replicate_follows_the_rule_on_its_weighted_scores(void **state) {
    (void)state;
    Random random = {3};
    for (int round = 0; round < 40; round++) {
        int32_t times[] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
        int fingers = 3 + round % 7;
        Ranking ranking = random_ranking(&random, fingers, 6 + 2 * round, round % 2 ? 1 : 1000);
        assert_near(rates_of_ranking(&ranking).eer, literal_eer(&ranking, times), 1e-12);
        Replicates replicates;
        bootstrap_eers(&ranking, fingers, test_arena(), &replicates);
        for (int i = round % 5; i < REPLICATES; i += 5) {
            bootstrap_draw(i, fingers, times);
            double expected = literal_eer(&ranking, times);
            if (isnan(expected))
                assert_true(isnan(replicates.eers[i]));
            else
                assert_near(replicates.eers[i], expected, 1e-6);
        }
    }
}

static void replicates_are_the_same_on_any_threads_and_processor(void **state) {
    (void)state;
    Ranking ranking = random_ranking(&(Random){4}, 90, 120000, 1000);
    Replicates first, second;
    omp_set_num_threads(3);
    bootstrap_eers(&ranking, 90, test_arena(), &first);
    omp_set_num_threads(1);
    for (CpuLevel level = CPU_BASELINE; level <= CPU_BEST; level++) {
        cpu_limit(level);
        bootstrap_eers(&ranking, 90, test_arena(), &second);
        assert_memory_equal(&first, &second, sizeof first);
    }
}

static void distributions_match_their_tables(void **state) {
    (void)state;
    assert_near(student_limit(0.05, 2), 4.302653, 1e-6);
    assert_near(student_limit(0.05, 9), 2.262157, 1e-6);
    assert_near(student_limit(0.05, 1000), 1.962339, 1e-6);
    assert_near(student_tails(1, 1), 0.5, 1e-12);
    assert_near(student_tails(0, 9), 1, 1e-12);
    assert_near(beta_quantile(1, 280, 0.975), 1 - pow(0.025, 1.0 / 280), 1e-12);
    assert_near(beta_quantile(5, 96, 0.025), 0.016432, 1e-6); /* Clopper-Pearson, 5 of 100 */
    assert_near(beta_quantile(6, 95, 0.975), 0.112835, 1e-6);
}

static void no_errors_give_the_binomial_bound(void **state) {
    (void)state;
    Interval interval = interval_of_eer((Estimate){.freedom = 9, .step = 1.0 / 280});
    assert_true(interval.low == 0);
    assert_near(interval.high, 1 - pow(0.025, 1.0 / 280), 1e-4);
}

static void holm_steps_down_and_stops(void **state) {
    (void)state;
    const double p[] = {0.04, 0.001, 0.03, 0.012}, corrected[] = {0.06, 0.004, 0.06, 0.036};
    const Verdict verdicts[] = {VERDICT_UNRESOLVED, VERDICT_WORSE, VERDICT_UNRESOLVED,
                                VERDICT_BETTER};
    Difference differences[4], *family[4];
    for (int i = 0; i < 4; i++) {
        differences[i] = (Difference){.estimate.value = i < 2 ? 0.1 : -0.1, .p = p[i]};
        family[i] = &differences[i];
    }
    differences_correct(family, 4);
    for (int i = 0; i < 4; i++) {
        assert_near(differences[i].corrected_p, corrected[i], 1e-12);
        assert_int_equal(differences[i].verdict, verdicts[i]);
    }
}

static void a_curve_passes_through_the_operating_points(void **state) {
    (void)state;
    Random random = {5};
    for (int round = 0; round < 20; round++) {
        Ranking ranking = random_ranking(&random, 10, 3000, round % 2 ? 2 : 1000);
        Rates rates = rates_of_ranking(&ranking);
        Curve curve = curve_of(&ranking, test_arena());
        assert_true(curve_at(curve, 0.01) == rates.fmr100.fnmr);
        assert_true(curve_at(curve, 0.001) == rates.fmr1000.fnmr);
        assert_true(curve_at(curve, 1) == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(scores_of_any_size_and_sign_are_ranked),
        TEST(thresholds_give_their_rates),
        TEST(every_replicate_follows_the_rule_on_its_weighted_scores),
        TEST(replicates_are_the_same_on_any_threads_and_processor),
        TEST(distributions_match_their_tables),
        TEST(no_errors_give_the_binomial_bound),
        TEST(holm_steps_down_and_stops),
        TEST(a_curve_passes_through_the_operating_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
