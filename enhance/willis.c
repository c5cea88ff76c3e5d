/* A. J. Willis and L. Myers, "A cost-effective fingerprint recognition system for use with
 * low-quality prints and damaged fingertips", Pattern Recognition 34, 2001.
 *
 * Each block is filtered by its own magnitude spectrum: F becomes F |F|^k, which favours the
 * block's strongest waves without estimating orientation or period. Ridge where that is negative.
 *
 * Our choices: results fade out towards the edge of a block and are added up where blocks overlap,
 * and contrast is levelled first so that a strong block cannot drown its neighbours. */
#include "enhance/parts/passband.h"
#include "enhance/parts/windows.h"

enum { POWER, BLOCK, OVERLAP, TAPER, LEVELLING };

KERNEL(raise_magnitudes, (float *power, int n, float k), (power, n, k)) {
    for (int i = 0; i < n; i++)
        power[i] = quick_power(power[i], k / 2);
}

static void run(const Enhancement *job, Image map) {
    int block = (int)job->values[BLOCK];
    int step = (int)lround(block * (1 - job->values[OVERLAP]));
    Canvas canvas = canvas_open(job, job->values[LEVELLING]);
    Windows windows = windows_open(&canvas, block, step);
    Plane before = windows_taper(&windows, block, (float)job->values[TAPER] * (float)block / 2);
    Plane after = windows_taper(&windows, block, (float)block / 2);
    Plane gains = spectrum_bins(windows.spectrum, job->arena), sum = canvas_plane(&canvas);
    for (int i = 0; i < windows.cell_count; i++) {
        windows_analyse(&windows, windows.cells[i], before);
        spectrum_power(gains, windows.spectrum);
        raise_magnitudes(gains.values, plane_area(gains), (float)job->values[POWER]);
        spectrum_scale(windows.spectrum, windows.spectrum, gains);
        windows_add(&windows, windows.cells[i], after, sum);
    }
    canvas_finish(&canvas, sum, map);
}

const Enhancer willis_enhancer = {
    .method = {.name = "willis",
               .version = 1,
               .summary = "Each block filtered by a power of its own magnitude spectrum",
               .source = "Willis and Myers, Pattern Recognition 34, 2001",
               .params = {[POWER] = {"k", PARAM_REAL, "1.4", 0, 3,
                                     "power of the magnitude spectrum"},
                          [BLOCK] = {"block", PARAM_WHOLE, "32", 16, 48, "side of a block, px"},
                          [OVERLAP] = {"overlap", PARAM_REAL, "0.625", 0, 0.875,
                                       "share of a block's side that the next one covers"},
                          [TAPER] = {"taper", PARAM_REAL, "0", 0, 1,
                                     "share of a block's side that fades out before the transform"},
                          [LEVELLING] = LEVELLING_PARAM}},
    .run = run,
};
