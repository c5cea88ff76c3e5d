/* The course of a synthetic finger's ridges. Lengths are pixels at 500 dpi, from the middle of the
 * finger's pad. */
#pragma once

#include "core/random.h"

typedef struct {
    float x, y;
} Spot;

/* A whorl has two cores and two deltas, a loop one of each, and an arch none. */
typedef struct {
    int core_count;
    Spot cores[2], deltas[2];
    Spot hump;         /* where an arch is steepest */
    float hump_slope;  /* 0 unless it is an arch */
    float hump_width;  /* from its middle to its steepest part */
    float dome_radius; /* of the ridges that run round the tip */
    float base;        /* the height at which ridges become level */
    float period;      /* of the ridges in the middle */
} Pattern;

/* Classes take turns: of seven fingers, four are loops, two are whorls and one is an arch. */
Pattern pattern_choose(int finger, Random *random);

/* Along the ridge, modulo pi. */
float pattern_angle(const Pattern *pattern, Spot spot);
float pattern_period(const Pattern *pattern, Spot spot);
