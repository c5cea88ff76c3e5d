/* Pairing minutiae under a warp that follows the skin.
 *
 * After the seed's rigid motion, the skin's displacement is taken as a Gaussian process: an even
 * strain plus smooth bulges. Each couple that is paired anchors it, which predicts where the other
 * minutiae should be, and how surely. The couple most likely to be true rather than chance is
 * paired next, until none is. So tolerance is tight beside the anchors and loose away from them. */
#pragma once

#include "match/elastic/seeds.h"

enum { MOST_ANCHORS = 64 };

/* What is expected of the skin; all but the last two are standard deviations. */
typedef struct {
    float strain;  /* px per px */
    float bulge;   /* px */
    float turn;    /* radians, of a minutia beside an anchor */
    float stretch; /* px per px from the seed, past which couples are not looked at */
    float odds;    /* log odds of a couple that fits exactly, less the log of its variance */
} Skin;

typedef struct {
    const Skin *skin;
    Motion motion;
    float evidence; /* the sum of the couples' log odds */
    int count;
    Couple couples[MOST_ANCHORS];
    Place anchors[MOST_ANCHORS]; /* in a, from the seed */
    Place pulls[MOST_ANCHORS];   /* the displacement is the sum of pull times covariance */
} Warp;

/* The likeliest of the pairings that grow from one or more seeds. */
void warp_grow(Warp *warp, Comparison c, const Seed *seeds, int count, const Skin *skin,
               Arena *scratch);

/* A multiple of SPAN places. */
typedef struct {
    int count;
    float *x, *y;
} Places;

Places places_new(int count, Arena *arena);

/* Where places of a lie in b; and, to first order, the reverse. */
Places warp_forward(const Warp *warp, Places places, Arena *arena);
Places warp_back(const Warp *warp, Places places, Arena *arena);
