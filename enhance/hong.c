/* L. Hong, Y. Wan and A. K. Jain, "Fingerprint image enhancement: algorithm and performance
 * evaluation", IEEE Transactions on Pattern Analysis and Machine Intelligence 20(8), 1998.
 *
 * An even Gabor filter, tuned to the local orientation and ridge period. Ridge where its response
 * is negative.
 *
 * Our choices: the filter is made blind to the mean grey level, which the paper's is not. The
 * shared mask stands in for the paper's test of which regions are recoverable. */
#include "core/numeric.h"
#include "enhance/parts/signature.h"
#include "enhance/parts/stencil.h"

enum { REACH, SIGMA, SMOOTHING, LEVELLING };

/* What the filters of all tiles have in common. */
typedef struct {
    Stencil stencil;
    float *x, *y, *envelope; /* of each tap; the envelope sums to 1 */
} Gabor;

static Gabor gabor_new(int radius, float sigma, int width, Arena *arena) {
    int side = 2 * radius + 1, count = side * side;
    Gabor gabor = {{count, NEW(arena, int, count), NEW(arena, float, count)},
                   NEW(arena, float, count),
                   NEW(arena, float, count),
                   NEW(arena, float, count)};
    float sum = 0;
    for (int i = 0; i < count; i++) {
        int x = i % side - radius, y = i / side - radius;
        gabor.stencil.offsets[i] = y * width + x;
        gabor.x[i] = (float)x;
        gabor.y[i] = (float)y;
        sum += gabor.envelope[i] = expf((float)-(x * x + y * y) / (2 * sigma * sigma));
    }
    for (int i = 0; i < count; i++)
        gabor.envelope[i] /= sum;
    return gabor;
}

KERNEL(tune, (Gabor gabor, float angle, float period), (gabor, angle, period)) {
    float *restrict weights = gabor.stencil.weights, mean = 0;
    float u = -quick_sin(angle) * 2 * PI / period, v = quick_cos(angle) * 2 * PI / period;
    for (int i = 0; i < gabor.stencil.count; i++)
        weights[i] = gabor.envelope[i] * quick_cos(u * gabor.x[i] + v * gabor.y[i]);
    for (int i = 0; i < gabor.stencil.count; i++)
        mean += weights[i];
    for (int i = 0; i < gabor.stencil.count; i++)
        weights[i] -= mean * gabor.envelope[i];
}

static void run(const Enhancement *job, Image map) {
    Canvas canvas = canvas_open(job, job->values[LEVELLING]);
    Plane angles = canvas_angles(&canvas, job->values[SMOOTHING]);
    Plane periods = signature_periods(&canvas, angles);
    show_values(job, "period", (Field){periods, TILE, canvas.box}, 3, 18);
    Gabor gabor = gabor_new((int)job->values[REACH], (float)job->values[SIGMA], canvas.grey.width,
                            job->arena);
    Plane filtered = canvas_plane(&canvas);
    for (int i = 0; i < canvas.tile_count; i++) {
        Tile tile = canvas.tiles[i];
        tune(gabor, *tile_value(angles, tile), *tile_value(periods, tile));
        stencil_apply(filtered, canvas.grey, tile, gabor.stencil);
    }
    canvas_finish(&canvas, filtered, map);
}

const Enhancer hong_enhancer = {
    .method = {.name = "hong",
               .version = 1,
               .summary = "Gabor filters tuned to the local orientation and ridge period",
               .source = "Hong, Wan and Jain, IEEE TPAMI 20(8), 1998",
               .params = {[REACH] = {"reach", PARAM_WHOLE, "5", 2, CANVAS_MARGIN,
                                     "extent of the filter each way, px"},
                          [SIGMA] = {"sigma", PARAM_REAL, "4", 1, 10,
                                     "sigma of the filter's envelope, px"},
                          [SMOOTHING] = SMOOTHING_PARAM("10"),
                          [LEVELLING] = LEVELLING_PARAM}},
    .run = run,
};
