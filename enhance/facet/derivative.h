/* The sign of the second derivative across the ridges, from a cubic facet model: equations 1, 4
 * and 5 of the facet paper. */
#pragma once

#include "image/plane.h"

enum { FACET_LEAST_L = 2, FACET_MOST_L = 10 };

enum { FACET_MARGIN = 14 }; /* px: the largest window's reach, and room for a whole last vector */

/* Equation 5: tap l of the convolution kernel for the derivative of order 0, 1 or 2. */
double facet_tap(int order, int L, int l);

/* For each pixel of a row, the weights of equation 1: sin^2, cos^2 and sin 2 of the orientation. */
typedef struct {
    float *xx, *yy, *xy;
} Steering;

/* Sets `candidate` to RIDGE where equation 1 is positive, and to VALLEY elsewhere. `grey` has
 * FACET_MARGIN more pixels on every side, and `steering` serves all rows. */
void facet_candidate(Plane grey, Steering steering, int L, Image candidate, Arena *arena);
