/* Every cell has a filter of its own: a cosine across the ridge under an oval window, both bent
 * with the ridge. Eight cells of a row are done at once, one in each lane, and each weight is
 * worked out as it is needed. */
#include "enhance/flow/flow.h"

#include "core/numeric.h"
#include "core/vector.h"

enum { CORNERS = WAVE_CELL * WAVE_CELL };

/* The wave's even and odd columns apart, so that like samples of neighbouring cells are adjacent.
 * Each has LANES to spare at its end. */
typedef struct {
    const float *columns[WAVE_CELL];
    int width;
} Combed;

KERNEL(comb_values, (float *restrict even, float *restrict odd, const float *values, int pairs),
       (even, odd, values, pairs)) {
    for (ptrdiff_t i = 0; i < pairs; i++) {
        even[i] = values[2 * i];
        odd[i] = values[2 * i + 1];
    }
}

static Combed comb(Plane wave, Arena *arena) {
    int pairs = plane_area(wave) / 2;
    float *even = NEW_ZEROED(arena, float, pairs + LANES);
    float *odd = NEW_ZEROED(arena, float, pairs + LANES);
    comb_values(even, odd, wave.values, pairs);
    return (Combed){{even, odd}, wave.width / 2};
}

/* A tap of the filter, and where it finds its sample for the upper two corners of a cell. */
typedef struct {
    float x, y;
    const float *left, *right;
} Tap;

typedef struct {
    Tap *taps;
    int count, width;
    Reach reach;
} Filter;

/* The window holds next to nothing in its last half sample. */
static Filter filter_new(Combed wave, Reach reach, Arena *arena) {
    float radius = min_float(max_float(reach.along, reach.across) - 0.5f, WAVE_MARGIN - 1);
    Filter filter = {.width = wave.width, .reach = reach};
    for (int y = -(int)radius; y <= (int)radius; y++)
        for (int x = -(int)radius; x <= (int)radius; x++) {
            if ((float)(x * x + y * y) > radius * radius)
                continue;
            int row = (WAVE_MARGIN + y) * wave.width, column = WAVE_MARGIN + x;
            *APPEND(arena, filter.taps, filter.count) =
                (Tap){(float)x, (float)y, wave.columns[column % 2] + row + column / 2,
                      wave.columns[(column + 1) % 2] + row + (column + 1) / 2};
        }
    return filter;
}

/* The sums for LANES cells from `cell`, whose samples are `offset` past those of the first. */
INLINE void filter_cells(float sums[CORNERS][LANES], const Filter *filter, const Course *course,
                         int cell, int offset, float *restrict weights) {
    float per_along = 1 / filter->reach.along, per_across = 1 / filter->reach.across;
    float cosine[LANES], sine[LANES], bend[LANES], frequency[LANES];
    for (int i = 0; i < LANES; i++) {
        cosine[i] = quick_cos(course->angle.values[cell + i]);
        sine[i] = quick_sin(course->angle.values[cell + i]);
        bend[i] = course->bend.values[cell + i] / 2;
        frequency[i] = course->frequency.values[cell + i];
    }
    for (int t = 0; t < filter->count; t++) {
        float x = filter->taps[t].x, y = filter->taps[t].y;
#pragma omp simd
        for (int i = 0; i < LANES; i++) {
            float along = x * cosine[i] + y * sine[i];
            float across = y * cosine[i] - x * sine[i] - bend[i] * along * along;
            float u = along * per_along, v = across * per_across;
            float window = max_float(1 - u * u - v * v, 0);
            weights[t * LANES + i] = window * window * quick_cos(frequency[i] * across);
        }
    }
    Floats corners[CORNERS] = {0};
    for (int t = 0; t < filter->count; t++) {
        const float *left = filter->taps[t].left + offset, *right = filter->taps[t].right + offset;
        Floats weight = floats_at(weights + t * LANES);
        corners[0] += weight * floats_at(left);
        corners[1] += weight * floats_at(right);
        corners[2] += weight * floats_at(left + filter->width);
        corners[3] += weight * floats_at(right + filter->width);
    }
    for (int corner = 0; corner < CORNERS; corner++)
        floats_put(sums[corner], corners[corner]);
}

KERNEL(filter_wave, (Plane out, const Filter *filter, const Course *course, float *weights),
       (out, filter, course, weights)) {
    Image on_print = course->on_print;
    for (int row = 0; row < on_print.height; row++)
        for (int column = 0; column < on_print.width; column++) {
            int cell = row * on_print.width + column;
            if (!on_print.pixels[cell])
                continue;
            int offset =
                (row * WAVE_CELL - WAVE_MARGIN) * filter->width + column - WAVE_MARGIN / WAVE_CELL;
            float sums[CORNERS][LANES], *samples = plane_row(out, row * WAVE_CELL);
            filter_cells(sums, filter, course, cell, offset, weights);
            for (int i = 0; i < LANES && on_print.pixels[cell + i]; i++, column++)
                for (int corner = 0; corner < CORNERS; corner++)
                    samples[corner / 2 * out.width + column * 2 + corner % 2] = sums[corner][i];
            column--;
        }
}

Plane gabor_along(Plane wave, const Course *course, Reach reach, Arena *arena) {
    Plane out = plane_zeroed(wave.width, wave.height, arena);
    ArenaMark mark = arena_mark(arena);
    Filter filter = filter_new(comb(wave, arena), reach, arena);
    filter_wave(out, &filter, course, NEW(arena, float, LANES *filter.count));
    arena_release(arena, mark);
    return out;
}
