/* Images of real numbers, and the separable filters on them. Beyond an edge, the edge repeats. */
#pragma once

#include "image/image.h"

/* Rows follow each other without padding. The values belong to an arena. */
typedef struct {
    int width, height;
    float *values;
} Plane;

/* Its values are not set. */
Plane plane_new(int width, int height, Arena *arena);
Plane plane_zeroed(int width, int height, Arena *arena);

/* The grey levels in a box, which may leave the image. */
Plane plane_from_image(Image image, Box box, Arena *arena);

/* Grey levels that run from black at `low` to white at `high`. */
Image plane_to_image(Plane plane, float low, float high, Arena *arena);

/* 2 radius + 1 weights; the first meets the pixel to the left or above. */
typedef struct {
    int radius;
    const float *weights;
} Taps;

Taps taps_gaussian(float sigma, Arena *arena);

/* These write to `out`, which has the size of `in` and may be `in` itself. They leave nothing in
 * the arena. */
void plane_filter(Plane out, Plane in, Taps along_rows, Taps along_columns, Arena *arena);
void plane_blur(Plane out, Plane in, float sigma, Arena *arena);
void plane_box_mean(Plane out, Plane in, int radius, Arena *arena);

/* The mean of each cell of `cell` x `cell` values; cells at the far edges may be partial. */
Plane plane_shrink(Plane plane, int cell, Arena *arena);

/* One row of such means, from the sums down each of `width` columns over `rows` rows. */
void cells_from_column_sums(float *means, const float *sums, int width, int cell, int rows);

/* The reverse of shrinking: values per cell, interpolated bilinearly between the cells' centres.
 * The size asked for is at most that of the cells together. */
Plane plane_enlarge(Plane cells, int cell, int width, int height, Arena *arena);

static inline float *plane_row(Plane plane, int y) {
    return plane.values + (ptrdiff_t)y * plane.width;
}

static inline int plane_area(Plane plane) {
    return plane.width * plane.height;
}
