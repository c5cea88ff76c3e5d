/* A template's minutiae in order of direction, so that those which point about one way are found
 * without looking at the rest. */
#pragma once

#include "match/landmarks.h"

enum { COMPASS_SECTORS = 64 };

/* The arrays go round the circle twice, so that any range of directions is one stretch of them. */
typedef struct Compass {
    float *x, *y, *direction;
    uint8_t *minutia;
    uint8_t starts[2 * COMPASS_SECTORS + 1]; /* of each sector in the arrays */
} Compass;

Compass compass_new(const Landmarks *marks, Arena *arena);

typedef struct {
    float distance; /* px */
    float stretch;  /* px more for each px from the centre of the motion */
    float angle;    /* radians, below a right angle */
} Tolerance;

/* A list of couples needs room for so many more than it may hold. */
enum { SPARE_COUPLES = SPAN };

/* Lists up to `most` of the couples that a motion of `a` brings within tolerance. */
int couples_within(const Landmarks *a, const Compass *b, Motion motion, Tolerance tolerance,
                   Couple *couples, int most);
