#include "enhance/facet/derivative.h"

#include "core/numeric.h"
#include "core/vector.h"

/* Each tap is a whole number times a factor that depends on L alone. */
INLINE int tap_numerator(int order, int L, int l) {
    if (order == 0)
        return 3 * L * L + 3 * L - 1 - 5 * l * l;
    if (order == 2)
        return 3 * l * l - L * L - L;
    return l *
           (15 * L * L * L * L + 30 * L * L * L - 15 * L + 5 - (21 * L * L + 21 * L - 7) * l * l);
}

INLINE double tap_factor(int order, int L) {
    double shared = (2 * L + 1) * (2 * L - 1) * (2 * L + 3);
    if (order == 0)
        return 3 / shared;
    if (order == 2)
        return 30 / (shared * L * (L + 1));
    return -5 / (shared * L * (L + 1) * (L - 1) * (L + 2));
}

double facet_tap(int order, int L, int l) {
    return tap_factor(order, L) * tap_numerator(order, L, l);
}

/* The three filters down the columns, in whole numbers. */
INLINE void filter_columns(float *restrict level, float *restrict slope, float *restrict curve,
                           const float *grey, ptrdiff_t stride, int L, int n) {
    for (int x = 0; x < n; x++) {
        float sum = grey[x], squares = 0, odd = 0;
#pragma GCC unroll 10
        for (int l = 1; l <= L; l++) {
            float above = grey[x - l * stride], below = grey[x + l * stride];
            sum += above + below;
            squares += (float)(l * l) * (above + below);
            odd += (float)tap_numerator(1, L, l) * (above - below);
        }
        level[x] = (float)tap_numerator(0, L, 0) * sum - 5 * squares;
        curve[x] = (float)tap_numerator(2, L, 0) * sum + 3 * squares;
        slope[x] = odd;
    }
}

/* The filters along the row, and equation 1 up to a positive factor. The second derivative is
 * summed from differences, so that it is exactly zero where the grey is flat. */
INLINE void filter_row(uint8_t *restrict out, const float *level, const float *slope,
                       const float *curve, Steering steering, int L, int n) {
    float mixed_factor =
        (float)(tap_factor(1, L) * tap_factor(1, L) / (tap_factor(0, L) * tap_factor(2, L)));
    for (int x = 0; x < n; x++) {
        float xx = 0, xy = 0, yy = (float)tap_numerator(0, L, 0) * curve[x], twice = 2 * level[x];
#pragma GCC unroll 10
        for (int l = 1; l <= L; l++) {
            xx += (float)tap_numerator(2, L, l) * (level[x - l] + level[x + l] - twice);
            yy += (float)tap_numerator(0, L, l) * (curve[x - l] + curve[x + l]);
            xy += mixed_factor * (float)tap_numerator(1, L, l) * (slope[x - l] - slope[x + l]);
        }
        out[x] = xx * steering.xx[x] + yy * steering.yy[x] > xy * steering.xy[x] ? RIDGE : VALLEY;
    }
}

INLINE void candidate_rows(Plane grey, Steering steering, int L, Image out, float *scratch) {
    int n = out.width + round_up(2 * L, LANES);
    float *level = scratch, *slope = level + n, *curve = slope + n;
    for (int y = 0; y < out.height; y++) {
        filter_columns(level, slope, curve, plane_row(grey, y + FACET_MARGIN) + FACET_MARGIN - L,
                       grey.width, L, n);
        filter_row(image_row(out, y), level + L, slope + L, curve + L, steering, L, out.width);
    }
}

/* The paper's four sizes get loops of their own, with the taps as constants. */
KERNEL(candidate_of_size, (Plane grey, Steering steering, int L, Image out, float *scratch),
       (grey, steering, L, out, scratch)) {
    if (L == 2)
        candidate_rows(grey, steering, 2, out, scratch);
    else if (L == 3)
        candidate_rows(grey, steering, 3, out, scratch);
    else if (L == 4)
        candidate_rows(grey, steering, 4, out, scratch);
    else if (L == 5)
        candidate_rows(grey, steering, 5, out, scratch);
    else
        candidate_rows(grey, steering, L, out, scratch);
}

void facet_candidate(Plane grey, Steering steering, int L, Image candidate, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    candidate_of_size(grey, steering, L, candidate, NEW(arena, float, 3 * grey.width));
    arena_release(arena, mark);
}
