#include "eval/stats/rates.h"

/* FNMR + sign * FMR over their common denominator, so that comparisons are exact. */
static int64_t combined(const Rates *rates, OperatingPoint point, int sign) {
    return point.false_non_matches * rates->impostor + sign * point.false_matches * rates->genuine;
}

/* Takes the point if at most one impostor in `one_in` gets through and it is the best so far. */
static void improve(OperatingPoint *best, OperatingPoint point, int64_t impostors, int64_t one_in) {
    if (point.false_matches * one_in <= impostors &&
        point.false_non_matches < best->false_non_matches)
        *best = point;
}

Rates rates_of_ranking(const Ranking *ranking) {
    OperatingPoint point = point_above_all(ranking), above = point, below = point;
    Rates rates = {ranking->genuine, ranking->impostor, 0, point, point, point, point, point};
    while (point.false_non_matches > 0 && point_lower(ranking, &point)) {
        improve(&rates.fmr100, point, rates.impostor, 100);
        improve(&rates.fmr1000, point, rates.impostor, 1000);
        improve(&rates.zero_fmr, point, rates.impostor, rates.impostor + 1);
        if (combined(&rates, point, -1) >= 0)
            above = point;
        if (combined(&rates, below, -1) > 0)
            below = point;
    }
    rates.zero_fnmr = point;
    rates.at_eer = combined(&rates, below, 1) <= combined(&rates, above, 1) ? below : above;
    rates.eer = (rates.at_eer.fmr + rates.at_eer.fnmr) / 2;
    return rates;
}

Rates rates_of_scores(const double *genuine, int64_t genuine_count, const double *impostor,
                      int64_t impostor_count, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    Trial *trials = NEW(arena, Trial, genuine_count + impostor_count);
    for (int64_t i = 0; i < genuine_count; i++)
        trials[i] = (Trial){genuine[i], 0, 0};
    for (int64_t i = 0; i < impostor_count; i++)
        trials[genuine_count + i] = (Trial){impostor[i], 0, 1};
    Ranking ranking = ranking_of(trials, genuine_count + impostor_count, arena);
    Rates rates = rates_of_ranking(&ranking);
    arena_release(arena, mark);
    return rates;
}
