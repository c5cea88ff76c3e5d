/* The endings and forks of a skeleton, found by crossing number and judged by their branches. */
#pragma once

#include "minutiae/bitmap.h"
#include "minutiae/template.h"

typedef struct {
    Minutia *items; /* in order of rows; quality says only how long the shortest branch is */
    int count;
} Minutiae;

/* Erases spurs and scraps from the skeleton, and leaves out the forks of holes and bridges and
 * whatever lies near the mask's edge. */
Minutiae skeleton_minutiae(Bitmap skeleton, Image mask, Arena *arena);
