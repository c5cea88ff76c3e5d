/* Ridge orientation from gradients (Kass and Witkin's, and Rao's, least-squares estimate).
 *
 * An orientation is an angle in [0, pi) along the ridge. Fields are kept as vectors at twice that
 * angle, which can be averaged. */
#pragma once

#include "image/plane.h"

/* Means over each cell of the products of the 3x3 Sobel gradients gx and gy (unscaled). */
typedef struct {
    Plane cos2;   /* gy^2 - gx^2: proportional to cos(2 orientation) */
    Plane sin2;   /* -2 gx gy: proportional to sin(2 orientation) */
    Plane energy; /* gx^2 + gy^2 */
} Orientation;

/* Cells start at the top left corner; `cell` may be 1. */
Orientation orientation_measure(Plane grey, int cell, Arena *arena);

/* A smoothed copy; sigma is in cells. */
Orientation orientation_blurred(Orientation field, float sigma, Arena *arena);

/* The orientation of each cell. */
Plane orientation_angles(Orientation field, Arena *arena);

/* How well the gradients of each cell agree, from 0 to 1. */
Plane orientation_coherence(Orientation field, Arena *arena);
