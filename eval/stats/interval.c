#include "eval/stats/interval.h"

#include "eval/stats/distribution.h"

#include <math.h>
#include <stdlib.h>

static const double TAILS = 0.05, NORMAL_LIMIT = 1.959963984540054;

/* The bootstrap's variance is that of a sample taken as the whole population. */
static double unbiased(double variance, double freedom) {
    return variance * (freedom + 1) / freedom;
}

Estimate estimate_eer(const Rates *rates, const Replicates *replicates, int fingers) {
    Moments moments = bootstrap_moments(replicates, NULL);
    return (Estimate){.value = rates->eer,
                      .variance = unbiased(moments.variance, fingers - 1),
                      .freedom = fingers - 1,
                      .shortfall = fmax(rates->eer - moments.mean, 0),
                      .step = 1 / fmin((double)rates->genuine, (double)rates->impostor)};
}

/* One error moves an EER by half a step, so no difference is known more finely than that. */
Estimate estimate_difference(Estimate a, Estimate b, const Replicates *of_a,
                             const Replicates *of_b) {
    double variance = unbiased(bootstrap_moments(of_a, of_b).variance, a.freedom);
    return (Estimate){.value = a.value - b.value,
                      .variance = variance + a.step * a.step / 4,
                      .freedom = a.freedom,
                      .step = a.step};
}

/* The degrees of freedom are Satterthwaite's. */
Estimate estimate_mean(const Estimate *parts, int count) {
    Estimate mean = {0};
    double uncertainty = 0;
    for (int i = 0; i < count; i++) {
        double variance = parts[i].variance / count / count;
        mean.value += parts[i].value / count;
        mean.shortfall += parts[i].shortfall / count;
        mean.step = fmax(mean.step, parts[i].step / count);
        mean.variance += variance;
        uncertainty += variance * variance / parts[i].freedom;
    }
    mean.freedom = uncertainty > 0 ? mean.variance * mean.variance / uncertainty : parts[0].freedom;
    return mean;
}

/* A quantile of the beta distribution with these moments; if none is that wide, 0 or 1. */
static double rate_quantile(double mean, double variance, double probability) {
    double size = mean * (1 - mean) / variance - 1;
    return size > 0 ? beta_quantile(mean * size, (1 - mean) * size, probability)
                    : round(probability);
}

/* As in an exact binomial interval, the upper end allows for one more error than was seen. */
Interval interval_of_eer(Estimate eer) {
    double widening = student_limit(TAILS, eer.freedom) / NORMAL_LIMIT;
    double variance = fmax(eer.variance * widening * widening, eer.step * eer.step * eer.value);
    double low = eer.value > 0 ? rate_quantile(eer.value, variance, TAILS / 2) : 0;
    double high = rate_quantile(eer.value + eer.shortfall + eer.step,
                                variance + eer.step * eer.step, 1 - TAILS / 2);
    return (Interval){fmin(low, eer.value), fmax(high, eer.value)};
}

static void judge(Difference *difference, double corrected_p) {
    difference->corrected_p = corrected_p;
    difference->verdict = corrected_p > TAILS              ? VERDICT_UNRESOLVED
                          : difference->estimate.value < 0 ? VERDICT_BETTER
                                                           : VERDICT_WORSE;
}

Difference difference_of(Estimate estimate) {
    double error = sqrt(estimate.variance), reach = error * student_limit(TAILS, estimate.freedom);
    Difference difference = {
        .estimate = estimate,
        .interval = {fmax(estimate.value - reach, -1), fmin(estimate.value + reach, 1)},
        .p = student_tails(estimate.value / error, estimate.freedom)};
    judge(&difference, difference.p);
    return difference;
}

static int by_p(const void *a, const void *b) {
    double first = (*(Difference *const *)a)->p, second = (*(Difference *const *)b)->p;
    return (first > second) - (first < second);
}

void differences_correct(Difference **family, int count) {
    if (count > 1)
        qsort(family, (size_t)count, sizeof(Difference *), by_p);
    double corrected = 0;
    for (int i = 0; i < count; i++) {
        corrected = fmin(fmax(corrected, family[i]->p * (count - i)), 1);
        judge(family[i], corrected);
    }
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"unresolved", "better", "worse"};
    return names[verdict];
}
