#include "eval/stats/ranking.h"

#include <math.h>
#include <string.h>

enum { DIGIT_VALUES = 256, KEY_DIGITS = 8 };

/* A whole number that falls as the score rises. */
static uint64_t sort_key(double score) {
    uint64_t bits;
    memcpy(&bits, &score, sizeof bits);
    return bits >> 63 ? bits : bits ^ (UINT64_MAX >> 1);
}

static unsigned digit_of(double score, int place) {
    return (unsigned)(sort_key(score) >> 8 * place) % DIGIT_VALUES;
}

static void sort_by_digit(const Trial *from, Trial *to, int64_t count, int place,
                          const int64_t *tally) {
    Trial *next[DIGIT_VALUES];
    for (int digit = 0; digit < DIGIT_VALUES; to += tally[digit++])
        next[digit] = to;
    for (int64_t i = 0; i < count; i++)
        *next[digit_of(from[i].score, place)]++ = from[i];
}

/* A radix sort, as qsort would take longer than everything else that a table does. */
static void sort_trials(Trial *trials, int64_t count, Arena *arena) {
    int64_t tally[KEY_DIGITS][DIGIT_VALUES] = {0};
    for (int64_t i = 0; i < count; i++)
        for (int place = 0; place < KEY_DIGITS; place++)
            tally[place][digit_of(trials[i].score, place)]++;

    Trial *from = trials, *to = NEW(arena, Trial, count);
    for (int place = 0; place < KEY_DIGITS && count > 0; place++) {
        if (tally[place][digit_of(from[0].score, place)] == count)
            continue;
        sort_by_digit(from, to, count, place, tally[place]);
        Trial *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != trials)
        memcpy(trials, from, sizeof(Trial) * (size_t)count);
}

Ranking ranking_of(Trial *trials, int64_t count, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    sort_trials(trials, count, arena);
    arena_release(arena, mark);
    int64_t genuine = 0;
    for (int64_t i = 0; i < count; i++)
        genuine += trial_genuine(trials[i]);
    return (Ranking){trials, count, genuine, count - genuine};
}

OperatingPoint point_above_all(const Ranking *ranking) {
    return (OperatingPoint){INFINITY, 0, ranking->genuine, 0, 1};
}

bool point_lower(const Ranking *ranking, OperatingPoint *point) {
    int64_t next = point->false_matches + ranking->genuine - point->false_non_matches;
    if (next == ranking->count)
        return false;
    point->threshold = ranking->trials[next].score;
    for (; next < ranking->count && ranking->trials[next].score == point->threshold; next++) {
        bool genuine = trial_genuine(ranking->trials[next]);
        point->false_non_matches -= genuine;
        point->false_matches += !genuine;
    }
    point->fmr = (double)point->false_matches / (double)ranking->impostor;
    point->fnmr = (double)point->false_non_matches / (double)ranking->genuine;
    return true;
}
