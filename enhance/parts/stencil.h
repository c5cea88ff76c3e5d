/* Filters that turn with the ridges, applied to one tile at a time. */
#pragma once

#include "enhance/parts/canvas.h"

/* The weights of a filter, each with its distance in values from the one being computed. */
typedef struct {
    int count;
    int *offsets;
    float *weights;
} Stencil;

/* `in` and `out` are different planes of one size. */
void stencil_apply(Plane out, Plane in, Tile tile, Stencil stencil);

/* A straight line of samples 1 px apart along the ridge, `across` px to the side of the pixel. */
typedef struct {
    float across, gain;
} Line;

/* Parallel lines, each standing for the mean of its samples. No sample may lie CANVAS_MARGIN px
 * away or more. */
typedef struct {
    int reach;   /* px each way along the ridge */
    float sigma; /* px: of the Gaussian weights along a line; INFINITY for equal ones */
    const Line *lines;
    int line_count;
} LineMask;

/* Turns the mask to each tile's angle and applies it to `in`, which has the canvas's size. Samples
 * between pixels are interpolated bilinearly. The result is 0 off the print's tiles. */
Plane filter_along_ridges(const Canvas *canvas, Plane in, Plane angles, LineMask mask);

/* The same with the mask and with its mirror image: the lesser of the two results. */
Plane filter_both_sides(const Canvas *canvas, Plane in, Plane angles, LineMask mask);
