/* Where to start pairing two templates: couples of minutiae that look alike, and that other such
 * couples agree with in length and angles. */
#pragma once

#include "match/landmarks.h"

typedef struct {
    Couple couple;
    float angle; /* the turn from a to b around it */
} Seed;

/* Writes up to `most` seeds, best first, no two of which agree with each other. */
int seeds_find(Comparison c, Seed *seeds, int most, Arena *scratch);
