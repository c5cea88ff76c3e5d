#include "enhance/parts/signature.h"

#include "core/numeric.h"

enum { ACROSS = 32, ALONG = 16 }; /* px: the oriented window */

static const float SHORTEST_PERIOD = 3, LONGEST_PERIOD = 25; /* px */
static const float USUAL_PERIOD = 9;                         /* px: where no block has one */
static const float FILL_SIGMA = 3;                           /* blocks */

/* The window reaches 18 px from the middle of its block, so it stays on the canvas. */
KERNEL(project, (float *restrict signature, const float *corner, int width, float c, float s),
       (signature, corner, width, c, s)) {
    const float middle = TILE - 0.5f;
    for (int d = 0; d < ALONG; d++) {
        float along = (float)d - (ALONG - 1) / 2.0f;
        int offsets[ACROSS];
        for (int k = 0; k < ACROSS; k++) {
            float across = (float)k - (ACROSS - 1) / 2.0f;
            offsets[k] = (int)nearest(middle + along * s + across * c) * width +
                         (int)nearest(middle + along * c - across * s);
        }
        for (int k = 0; k < ACROSS; k++)
            signature[k] += corner[offsets[k]];
    }
}

/* The mean distance between peaks, each placed by a parabola; 0 unless there are two. */
static float peak_distance(const float signature[ACROSS]) {
    float smooth[ACROSS], first = 0, last = 0;
    for (int k = 1; k < ACROSS - 1; k++)
        smooth[k] = signature[k - 1] + 2 * signature[k] + signature[k + 1];
    int peaks = 0;
    for (int k = 2; k < ACROSS - 2; k++) {
        float rise = smooth[k] - smooth[k - 1], fall = smooth[k] - smooth[k + 1];
        if (rise > 0 && fall >= 0 && smooth[k] > 0) {
            last = (float)k + (rise - fall) / (2 * (rise + fall));
            first = peaks++ ? first : last;
        }
    }
    return peaks > 1 ? (last - first) / (float)(peaks - 1) : 0;
}

static float block_period(const Canvas *canvas, Tile first, float angle) {
    float signature[ACROSS] = {0};
    project(signature, tile_corner(canvas->grey, first), canvas->grey.width, quick_cos(angle),
            quick_sin(angle));
    return peak_distance(signature);
}

/* One weighted mean of the valid frequencies both fills the gaps and smooths. */
Plane signature_periods(const Canvas *canvas, Plane angles) {
    Arena *arena = canvas->job->arena;
    Plane sums = plane_zeroed(angles.width / 2, angles.height / 2, arena);
    Plane counts = plane_zeroed(sums.width, sums.height, arena);
    for (int i = 0; i < canvas->tile_count; i++) {
        Tile tile = canvas->tiles[i], block = {tile.column / 2, tile.row / 2};
        if (tile.column % 2 || tile.row % 2)
            continue;
        float period = block_period(canvas, tile, *tile_value(angles, tile));
        if (period >= SHORTEST_PERIOD && period <= LONGEST_PERIOD) {
            *tile_value(sums, block) = 1 / period;
            *tile_value(counts, block) = 1;
        }
    }
    plane_blur(sums, sums, FILL_SIGMA, arena);
    plane_blur(counts, counts, FILL_SIGMA, arena);
    const float trace = 1e-6f;
    for (int i = 0; i < plane_area(sums); i++)
        sums.values[i] = (counts.values[i] + trace) / (sums.values[i] + trace / USUAL_PERIOD);
    return plane_enlarge(sums, 2, angles.width, angles.height, arena);
}
