/* What the traces of `mrf` walk on: section 1 of the paper, and the potential starts of 3.1.1. */
#pragma once

#include "image/plane.h"
#include "image/print.h"

/* A shade is a pixel's grey relative to its surroundings: MEAN_SHADE at their mean, and
 * SHADES_PER_DEVIATION less for each standard deviation that it is darker. */
enum { MEAN_SHADE = 128, SHADES_PER_DEVIATION = 32, SHADE_REACH = 80 };

/* All of the size of the print's bounds. */
typedef struct {
    Image shade;     /* within SHADE_REACH of MEAN_SHADE; a pixel below that is a potential start */
    Image direction; /* of the ridge, in eighths of a turn: 0 to 3 */
    Image mask;      /* 0 off the print and beyond the image */
} Terrain;

/* `radius` is that of the orientation's window away from cores and deltas. */
Terrain terrain_of(const Print *print, int radius, Stages *stages, Arena *arena);
