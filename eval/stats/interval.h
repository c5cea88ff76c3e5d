/* From bootstrap replicates to 95% intervals and verdicts. Percentiles of the replicates are too
 * narrow with ten fingers, so only their mean and variance are used; docs/statistics.md has the
 * formulas and their measured coverage. All values are fractions of 1. */
#pragma once

#include "eval/stats/bootstrap.h"
#include "eval/stats/rates.h"

/* With two fingers, every replicate that has an impostor pair is the sample itself. */
enum { FEWEST_FINGERS = 3 };

/* An EER, a difference of EERs, or the mean of either over datasets. */
typedef struct {
    double value, variance;
    double freedom;   /* degrees of freedom of the variance */
    double shortfall; /* how far a sample of this size tends to fall below the truth */
    double step;      /* the weight of one error in the rarer kind of pair */
} Estimate;

typedef struct {
    double low, high;
} Interval;

/* `fingers` counts those that have a genuine pair. */
Estimate estimate_eer(const Rates *rates, const Replicates *replicates, int fingers);

/* a less b, for two EERs on the same pairs. */
Estimate estimate_difference(Estimate a, Estimate b, const Replicates *of_a,
                             const Replicates *of_b);

/* Datasets count equally, and are taken to be independent. */
Estimate estimate_mean(const Estimate *parts, int count);

/* For an EER or a mean of EERs. With no error seen, it runs from 0 to a bound. */
Interval interval_of_eer(Estimate eer);

typedef enum { VERDICT_UNRESOLVED, VERDICT_BETTER, VERDICT_WORSE } Verdict;

/* One method's EER less another's: negative is better. */
typedef struct {
    Estimate estimate;
    Interval interval; /* not corrected for other comparisons */
    double p;          /* two-sided, against no difference */
    double corrected_p;
    Verdict verdict; /* from corrected_p */
} Difference;

/* Judged as if it were the only comparison. */
Difference difference_of(Estimate estimate);

/* Corrects comparisons that are read together (Holm, 1979), and reorders the array. */
void differences_correct(Difference **family, int count);

const char *verdict_name(Verdict verdict);
