#include "image/plane.h"

#include "core/numeric.h"
#include "core/vector.h"

#include <string.h>

enum { MOST_GROUPS = 4 };

Plane plane_new(int width, int height, Arena *arena) {
    return (Plane){width, height, NEW(arena, float, height *width)};
}

Plane plane_zeroed(int width, int height, Arena *arena) {
    return (Plane){width, height, NEW_ZEROED(arena, float, height *width)};
}

KERNEL(widen, (float *restrict values, const uint8_t *pixels, int n), (values, pixels, n)) {
    for (int i = 0; i < n; i++)
        values[i] = pixels[i];
}

Plane plane_from_image(Image image, Box box, Arena *arena) {
    Plane plane = plane_new(box.width, box.height, arena);
    ArenaMark mark = arena_mark(arena);
    widen(plane.values, image_crop(image, box, arena).pixels, plane_area(plane));
    arena_release(arena, mark);
    return plane;
}

Image plane_to_image(Plane plane, float low, float high, Arena *arena) {
    Image image = image_new(plane.width, plane.height, arena);
    for (int i = 0; i < plane_area(plane); i++)
        image.pixels[i] = (uint8_t)nearest(255 * ramp(plane.values[i], low, high));
    return image;
}

Taps taps_gaussian(float sigma, Arena *arena) {
    const float reach_sigmas = 2.5f;
    int radius = (int)ceilf(reach_sigmas * sigma);
    float *weights = NEW(arena, float, 2 * radius + 1), sum = 0;
    for (int i = -radius; i <= radius; i++)
        sum += weights[i + radius] = i ? expf((float)(-i * i) / (2 * sigma * sigma)) : 1;
    for (int i = 0; i <= 2 * radius; i++)
        weights[i] /= sum;
    return (Taps){radius, weights};
}

static Taps taps_mean(int radius, Arena *arena) {
    float *weights = NEW(arena, float, 2 * radius + 1);
    for (int i = 0; i <= 2 * radius; i++)
        weights[i] = 1 / (float)(2 * radius + 1);
    return (Taps){radius, weights};
}

/* So few groups of lanes that their sums stay in registers. */
INLINE void weigh_span(float *out, const float *const *rows, const float *weights, int count, int x,
                       int groups, int lanes) {
    float sums[MOST_GROUPS][LANES] = {0};
    for (int tap = 0; tap < count; tap++) {
        const float *row = rows[tap] + x, weight = weights[tap];
#pragma GCC unroll 4
        for (int group = 0; group < groups; group++)
#pragma omp simd
            for (int i = 0; i < lanes; i++)
                sums[group][i] += weight * row[group * LANES + i];
    }
#pragma GCC unroll 4
    for (int group = 0; group < groups; group++)
#pragma omp simd
        for (int i = 0; i < lanes; i++)
            out[x + group * LANES + i] = sums[group][i];
}

/* The weighted sum of `count` rows, none of which is `out`. The last span overlaps the others. */
KERNEL(weigh_rows, (float *out, const float *const *rows, const float *weights, int count, int n),
       (out, rows, weights, count, n)) {
    const int wide = MOST_GROUPS * LANES;
    if (n >= wide)
        for (int x = 0; x < n; x += wide)
            weigh_span(out, rows, weights, count, min_int(x, n - wide), MOST_GROUPS, LANES);
    else if (n >= LANES)
        for (int x = 0; x < n; x += LANES)
            weigh_span(out, rows, weights, count, min_int(x, n - LANES), 1, LANES);
    else
        for (int x = 0; x < n; x++)
            weigh_span(out, rows, weights, count, x, 1, 1);
}

static void pad_row(float *padded, const float *row, int width, int margin) {
    for (int i = 0; i < margin; i++) {
        padded[i] = row[0];
        padded[margin + width + i] = row[width - 1];
    }
    memcpy(padded + margin, row, sizeof *row * (size_t)width);
}

/* Filtered rows wait in a ring until the columns' taps have passed them. */
void plane_filter(Plane out, Plane in, Taps along_rows, Taps along_columns, Arena *arena) {
    if (plane_area(in) == 0)
        return;
    ArenaMark mark = arena_mark(arena);
    int across = 2 * along_rows.radius + 1, down = 2 * along_columns.radius + 1;
    Plane ring = plane_new(in.width, down, arena);
    float *padded = NEW(arena, float, in.width + across);
    const float **shifted = NEW(arena, const float *, across);
    const float **rows = NEW(arena, const float *, in.height + down);
    for (int tap = 0; tap < across; tap++)
        shifted[tap] = padded + tap;
    for (int y = 0; y < in.height + down; y++)
        rows[y] = plane_row(ring, clamp_int(y - along_columns.radius, 0, in.height - 1) % down);
    for (int y = 0, next = 0; y < in.height; y++) {
        for (; next <= min_int(y + along_columns.radius, in.height - 1); next++) {
            pad_row(padded, plane_row(in, next), in.width, along_rows.radius);
            weigh_rows(plane_row(ring, next % down), shifted, along_rows.weights, across, in.width);
        }
        weigh_rows(plane_row(out, y), rows + y, along_columns.weights, down, in.width);
    }
    arena_release(arena, mark);
}

void plane_blur(Plane out, Plane in, float sigma, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    Taps taps = taps_gaussian(sigma, arena);
    plane_filter(out, in, taps, taps, arena);
    arena_release(arena, mark);
}

void plane_box_mean(Plane out, Plane in, int radius, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    Taps taps = taps_mean(radius, arena);
    plane_filter(out, in, taps, taps, arena);
    arena_release(arena, mark);
}

INLINE void mean_of_runs(float *restrict means, const float *sums, int runs, int length,
                         int count) {
    for (int run = 0; run < runs; run++) {
        float sum = 0;
        for (int i = 0; i < length; i++)
            sum += sums[run * length + i];
        means[run] = sum / (float)count;
    }
}

KERNEL(finish_cells, (float *means, const float *sums, int width, int cell, int rows),
       (means, sums, width, cell, rows)) {
    int whole = width / cell, rest = width % cell;
    if (cell == 2) /* constant lengths let the common cases be vectorised */
        mean_of_runs(means, sums, whole, 2, cell * rows);
    else if (cell == 4)
        mean_of_runs(means, sums, whole, 4, cell * rows);
    else
        mean_of_runs(means, sums, whole, cell, cell * rows);
    if (rest)
        mean_of_runs(means + whole, sums + whole * cell, 1, rest, rest * rows);
}

void cells_from_column_sums(float *means, const float *sums, int width, int cell, int rows) {
    finish_cells(means, sums, width, cell, rows);
}

Plane plane_shrink(Plane plane, int cell, Arena *arena) {
    Plane cells = plane_new(divide_up(plane.width, cell), divide_up(plane.height, cell), arena);
    ArenaMark mark = arena_mark(arena);
    float *sums = NEW(arena, float, plane.width), *ones = NEW(arena, float, cell);
    const float **rows = NEW(arena, const float *, cell);
    for (int y = 0; y < cells.height; y++) {
        int count = min_int(cell, plane.height - y * cell);
        for (int i = 0; i < count; i++) {
            rows[i] = plane_row(plane, y * cell + i);
            ones[i] = 1;
        }
        weigh_rows(sums, rows, ones, count, plane.width);
        finish_cells(plane_row(cells, y), sums, plane.width, cell, count);
    }
    arena_release(arena, mark);
    return cells;
}

/* Value i of a run lies (i + 1/2) / cell - 1/2 cells from the centre of its own cell. */
INLINE void stretch_runs(float *restrict out, const float *padded, int runs, int cell) {
    for (int run = 0; run < runs; run++)
        for (int i = 0; i < cell; i++) {
            float offset = ((float)i + 0.5f) / (float)cell - 0.5f, own = padded[run + 1];
            float other = offset < 0 ? padded[run] : padded[run + 2];
            out[run * cell + i] = own + fabsf(offset) * (other - own);
        }
}

KERNEL(stretch_row, (float *out, const float *padded, int runs, int cell),
       (out, padded, runs, cell)) {
    if (cell == 2)
        stretch_runs(out, padded, runs, 2);
    else if (cell == 4)
        stretch_runs(out, padded, runs, 4);
    else if (cell == 8)
        stretch_runs(out, padded, runs, 8);
    else
        stretch_runs(out, padded, runs, cell);
}

Plane plane_enlarge(Plane cells, int cell, int width, int height, Arena *arena) {
    Plane plane = plane_new(width, height, arena);
    ArenaMark mark = arena_mark(arena);
    Plane wide = plane_new(cells.width * cell, cells.height, arena);
    float *padded = NEW(arena, float, cells.width + 2);
    for (int y = 0; y < cells.height; y++) {
        pad_row(padded, plane_row(cells, y), cells.width, 1);
        stretch_row(plane_row(wide, y), padded, cells.width, cell);
    }
    for (int y = 0; y < height; y++) {
        float offset = ((float)(y % cell) + 0.5f) / (float)cell - 0.5f;
        int own = y / cell, other = clamp_int(own + (offset < 0 ? -1 : 1), 0, cells.height - 1);
        const float *rows[] = {plane_row(wide, own), plane_row(wide, other)};
        const float weights[] = {1 - fabsf(offset), fabsf(offset)};
        weigh_rows(plane_row(plane, y), rows, weights, 2, width);
    }
    arena_release(arena, mark);
    return plane;
}
