/* Comparisons in order of score, which every rate, curve and interval is read from. */
#pragma once

#include "core/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* One comparison between two fingers, genuine if they are the same. The score is never NaN. */
typedef struct {
    double score;
    int32_t finger, other;
} Trial;

/* Highest score first. */
typedef struct {
    const Trial *trials;
    int64_t count, genuine, impostor;
} Ranking;

static inline bool trial_genuine(Trial trial) {
    return trial.finger == trial.other;
}

/* Sorts the trials where they are. */
Ranking ranking_of(Trial *trials, int64_t count, Arena *arena);

/* The errors when scores at or above the threshold are accepted. Rates are fractions of 1. */
typedef struct {
    double threshold;
    int64_t false_matches, false_non_matches;
    double fmr, fnmr;
} OperatingPoint;

/* The point above every score, at an infinite threshold. */
OperatingPoint point_above_all(const Ranking *ranking);

/* Lowers the threshold to the next distinct score; false once everything is accepted. */
bool point_lower(const Ranking *ranking, OperatingPoint *point);
