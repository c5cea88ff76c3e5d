/* Error rates as the Fingerprint Verification Competitions define them (Maio et al., 2002).
 *
 * A pair is accepted when its score is at least the threshold. Of the largest threshold with
 * FNMR <= FMR and the smallest with FNMR >= FMR, the EER is the mean of the two rates at the one
 * where their sum is smaller (the former on a tie). All rates are fractions of 1. */
#pragma once

#include "eval/stats/ranking.h"

typedef struct {
    int64_t genuine, impostor;
    double eer;
    OperatingPoint at_eer;
    OperatingPoint fmr100, fmr1000, zero_fmr; /* the lowest FNMR with FMR <= 1%, 0.1% and 0 */
    OperatingPoint zero_fnmr;                 /* the lowest FMR with FNMR = 0 */
} Rates;

/* Both need a genuine and an impostor score at least. */
Rates rates_of_ranking(const Ranking *ranking);
Rates rates_of_scores(const double *genuine, int64_t genuine_count, const double *impostor,
                      int64_t impostor_count, Arena *arena);
