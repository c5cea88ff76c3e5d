#pragma once

#include "match/rings.h"

/* Two templates and the likeness of their minutiae, a row for each of a's. */
typedef struct {
    const Landmarks *a, *b;
    const float *likeness;
} Comparison;

enum { MOST_SEEDS = 8 };

typedef struct {
    Couple couple;
    float angle, support;
} Seed;

int seeds_find(Comparison c, Seed *seeds, int most, Arena *scratch);

enum { MOST_ANCHORS = 48 };

typedef struct {
    Motion motion;
    int count;
    Couple couples[MOST_ANCHORS];
    float x[MOST_ANCHORS], y[MOST_ANCHORS], pull_x[MOST_ANCHORS], pull_y[MOST_ANCHORS];
    float gain, fit, angle_cost, likeness, quality;
} Warp;

void warp_grow(Warp *warp, Comparison c, Seed seed, Arena *scratch);

/* How far the warp moves each of n places of a, before its motion. n is a multiple of LANES. */
void warp_shifts(const Warp *warp, const float *x, const float *y, float *dx, float *dy, int n);

enum { OVERLAP_TERMS = 16 };
void overlap_measure(Comparison c, const Warp *warp, float *terms, Arena *scratch);
