/* A. K. Jain, L. Hong, S. Pankanti and R. Bolle, "An identity-authentication system using
 * fingerprints", Proceedings of the IEEE 85(9), 1997.
 *
 * Two masks are turned to the ridge. Each takes a Gaussian-weighted line through the pixel from a
 * parallel line on one side. Ridge where both differences pass a threshold.
 *
 * Our choices: the image is blurred slightly first, and the threshold is in units of the local
 * contrast. A threshold just below 0 leaves fewer breaks in faint ridges. */
#include "core/numeric.h"
#include "enhance/parts/stencil.h"

enum { REACH, SIGMA, OFFSET, THRESHOLD, BLUR, SMOOTHING, LEVELLING };

KERNEL(subtract_from, (float *values, int n, float threshold), (values, n, threshold)) {
    for (int i = 0; i < n; i++)
        values[i] = threshold - values[i];
}

static void run(const Enhancement *job, Image map) {
    Canvas canvas = canvas_open(job, job->values[LEVELLING]);
    Plane angles = canvas_angles(&canvas, job->values[SMOOTHING]);
    plane_blur(canvas.grey, canvas.grey, (float)job->values[BLUR], job->arena);
    const Line lines[] = {{(float)job->values[OFFSET], 1}, {0, -1}};
    LineMask mask = {(int)job->values[REACH], (float)job->values[SIGMA], lines, COUNT_OF(lines)};
    Plane depth = filter_both_sides(&canvas, canvas.grey, angles, mask);
    subtract_from(depth.values, plane_area(depth), (float)job->values[THRESHOLD]);
    canvas_finish(&canvas, depth, map);
}

const Enhancer jain_enhancer = {
    .method = {.name = "jain",
               .version = 1,
               .summary = "A line along the ridge that is darker than a parallel line on each side",
               .source = "Jain, Hong, Pankanti and Bolle, Proceedings of the IEEE 85(9), 1997",
               .params = {[REACH] = {"reach", PARAM_WHOLE, "5", 0, 12,
                                     "extent of the masks each way along the ridge, px"},
                          [SIGMA] = {"sigma", PARAM_REAL, "5", 1, 20,
                                     "sigma of the weights along a line, px"},
                          [OFFSET] = {"offset", PARAM_REAL, "3", 1, 8,
                                      "distance between the lines, px"},
                          [THRESHOLD] = {"threshold", PARAM_REAL, "-0.2", -1, 1,
                                         "least difference, in local standard deviations"},
                          [BLUR] = {"blur", PARAM_REAL, "0.7", 0, 3,
                                    "sigma of the smoothing of the image, px"},
                          [SMOOTHING] = SMOOTHING_PARAM("10"),
                          [LEVELLING] = LEVELLING_PARAM}},
    .run = run,
};
