/* Adaptive binarisation of the accumulator: section 3.3 of the paper. */
#pragma once

#include "image/plane.h"

/* RIDGE where the visits exceed 1, 1/2 or 1/3 of their mean over the square of `radius`: the more
 * of that square was visited, the smaller the coefficient. */
Image visits_binarise(Plane visits, int radius, Arena *arena);
