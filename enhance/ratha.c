/* N. K. Ratha, S. Chen and A. K. Jain, "Adaptive flow orientation-based feature extraction in
 * fingerprint images", Pattern Recognition 28(11), 1995.
 *
 * Grey levels are averaged along the ridge. Each minimum of the profile across the ridge is the
 * middle of a ridge of fixed width. The map is then smoothed by a vote in a mask along the ridge.
 *
 * Our choices: a pixel is within half a width of a minimum if the profile rises outwards at that
 * distance on both sides, which places minima between pixels too. */
#include "core/numeric.h"
#include "enhance/parts/stencil.h"

enum { REACH, WIDTH, SPAN, VOTE, SMOOTHING, LEVELLING };

enum { VOTE_LENGTH = 7 }; /* px along the ridge; the mask is three lines wide */

/* 1 for a valley, -1 for a ridge, and a shift that moves the balance of a vote among them. */
KERNEL(cast_votes, (float *rise, int n, float shift), (rise, n, shift)) {
    for (int i = 0; i < n; i++)
        rise[i] = (rise[i] > 0 ? -1.0f : 1.0f) + shift;
}

static void run(const Enhancement *job, Image map) {
    Canvas canvas = canvas_open(job, job->values[LEVELLING]);
    Plane angles = canvas_angles(&canvas, job->values[SMOOTHING]);
    float edge = (float)job->values[WIDTH] / 2, half_span = (float)job->values[SPAN] / 2;
    const Line slope[] = {{edge + half_span, 1}, {edge - half_span, -1}};
    LineMask rising = {(int)job->values[REACH], INFINITY, slope, COUNT_OF(slope)};
    Plane votes = filter_both_sides(&canvas, canvas.grey, angles, rising);
    cast_votes(votes.values, plane_area(votes), 2 * (float)job->values[VOTE] - 1);
    show_values(job, "minima", (Field){votes, 1, canvas.box}, -1, 1);
    const Line band[] = {{-1, 1}, {0, 1}, {1, 1}};
    LineMask voters = {VOTE_LENGTH / 2, INFINITY, band, COUNT_OF(band)};
    canvas_finish(&canvas, filter_along_ridges(&canvas, votes, angles, voters), map);
}

const Enhancer ratha_enhancer = {
    .method = {.name = "ratha",
               .version = 1,
               .summary = "Minima of the profile across the ridge, after averaging along it",
               .source = "Ratha, Chen and Jain, Pattern Recognition 28(11), 1995",
               .params = {[REACH] = {"reach", PARAM_WHOLE, "3", 0, 12,
                                     "extent of the average each way along the ridge, px"},
                          [WIDTH] = {"width", PARAM_REAL, "4", 1, 10, "width given to a ridge, px"},
                          [SPAN] = {"span", PARAM_REAL, "3", 1, 6,
                                    "distance over which the profile's slope is taken, px"},
                          [VOTE] = {"vote", PARAM_REAL, "0.25", 0.1, 0.9,
                                    "share of the 3x7 mask that must be ridge"},
                          [SMOOTHING] = SMOOTHING_PARAM("10"),
                          [LEVELLING] = LEVELLING_PARAM}},
    .run = run,
};
