/* Binarisation by the local mean: the `threshold` control, and what users' grey outputs get. */
#pragma once

#include "image/image.h"

enum { THRESHOLD_RADIUS = 7 }; /* px: a 15 x 15 window, wider than a ridge period */

/* Within `box`, sets `map` to RIDGE where `grey` is darker than the mean of the square around it,
 * and to VALLEY elsewhere. The box may leave the image, whose edge repeats. The sums are exact, so
 * a flat area has no ridges. Leaves nothing in the arena. */
void threshold_binarise(Image grey, int radius, Box box, Image map, Arena *arena);
