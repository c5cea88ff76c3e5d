/* The lowest FNMR that can be had at each FMR: a staircase, with few enough steps to draw. */
#pragma once

#include "eval/stats/ranking.h"

typedef struct {
    double fmr, fnmr;
} Step;

/* The first step is at the lowest FMR that the counts resolve, and the last at 1. */
typedef struct {
    Step *steps;
    int count;
} Curve;

/* Every step is a true operating point, and none is left out unless the next is within 1% of it. */
Curve curve_of(const Ranking *ranking, Arena *arena);

/* The mean FNMR at each FMR that all the curves reach. */
Curve curve_mean(const Curve *curves, int count, Arena *arena);

double curve_at(Curve curve, double fmr);
