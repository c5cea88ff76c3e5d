/* B. G. Sherlock, D. M. Monro and K. Millard, "Fingerprint enhancement by directional Fourier
 * filtering", IEE Proceedings: Vision, Image and Signal Processing 141(2), 1994.
 *
 * The whole print passes through a bank of filters, each a Butterworth band-pass times a cos^2
 * wedge; the wedges add up to 1. A pixel is interpolated from the results nearest to its
 * orientation, and adds in more of them near cores and deltas. Ridge where it is below the local
 * mean.
 *
 * Our choices: orientation comes from gradients, and nearness to a core or delta from how much the
 * orientation varies nearby. Periods of 4 px or less are stopped altogether, so the bank works
 * without loss on every second pixel of every second row. */
#include "enhance/parts/canvas.h"
#include "enhance/parts/passband.h"
#include "enhance/parts/wedge.h"
#include "image/fft.h"

#include <string.h>

enum { DIRECTIONS, PERIOD, BAND, WEDGE, WIDENING, SMOOTHING, LEVELLING };

enum {
    STRIDE = 2,            /* px between the samples on which the bank works */
    THRESHOLD_RADIUS = 16, /* px: the reach of the local mean */
};

/* The wedge of orientations that each sample keeps. */
typedef struct {
    Plane middle, width;
} Wedges;

static Wedges choose_wedges(const Canvas *canvas) {
    const Enhancement *job = canvas->job;
    Orientation field = canvas_orientation(canvas, job->values[SMOOTHING]);
    Plane widths = wedge_widths(field, TILE, job->values[WEDGE], job->values[WIDENING], job->arena);
    show_values(job, "wedge", (Field){widths, TILE, canvas->box}, 0, PI);
    int width = canvas->grey.width / STRIDE, height = canvas->grey.height / STRIDE;
    field.cos2 = plane_enlarge(field.cos2, TILE / STRIDE, width, height, job->arena);
    field.sin2 = plane_enlarge(field.sin2, TILE / STRIDE, width, height, job->arena);
    Plane middles = orientation_angles(field, job->arena);
    show_angles(job, (Field){middles, STRIDE, canvas->box});
    return (Wedges){middles, plane_enlarge(widths, TILE / STRIDE, width, height, job->arena)};
}

KERNEL(band_gains, (float *restrict gains, Plane frequency, float centre, float width),
       (gains, frequency, centre, width)) {
    for (int i = 0; i < plane_area(frequency); i++)
        gains[i] = sqrtf(butterworth_power(frequency.values[i], centre, width));
}

KERNEL(wedge_gains, (float *restrict gains, Plane orientation, float angle, float step),
       (gains, orientation, angle, step)) {
    for (int i = 0; i < plane_area(orientation); i++)
        gains[i] = raised_cosine(orientation_gap(orientation.values[i], angle) * (1 / step));
}

/* Adds one filter's result, by how much of its step of angles lies in each sample's wedge. */
KERNEL(add_share, (Plane sum, Plane result, Wedges wedges, float angle, float step),
       (sum, result, wedges, angle, step)) {
    for (int y = 0; y < wedges.middle.height; y++) {
        float *restrict out = plane_row(sum, y);
        const float *in = plane_row(result, y), *middle = plane_row(wedges.middle, y);
        const float *width = plane_row(wedges.width, y);
        for (int x = 0; x < wedges.middle.width; x++) {
            float spare = max_float(width[x], step) / 2 - orientation_gap(middle[x], angle);
            out[x] += in[x] * clamp_float(spare * (1 / step) + 0.5f, 0, 1);
        }
    }
}

static Plane apply_bank(const Enhancement *job, Spectrum spectrum, Wedges wedges) {
    const Fft *fft = fft_plan(spectrum.width, spectrum.height);
    Waves waves = spectrum_waves(spectrum, job->arena);
    Plane gains = spectrum_bins(spectrum, job->arena);
    float centre = STRIDE / (float)job->values[PERIOD], step = PI / (float)job->values[DIRECTIONS];
    band_gains(gains.values, waves.frequency, centre, centre * (float)job->values[BAND]);
    spectrum_scale(spectrum, spectrum, gains);
    Spectrum part = spectrum_new(spectrum.width, spectrum.height, job->arena);
    Plane result = plane_new(spectrum.width, spectrum.height, job->arena);
    Plane sum = plane_zeroed(spectrum.width, spectrum.height, job->arena);
    for (int i = 0; i < (int)job->values[DIRECTIONS]; i++) {
        wedge_gains(gains.values, waves.orientation, (float)i * step, step);
        spectrum_scale(part, spectrum, gains);
        fft_inverse(fft, result, part);
        add_share(sum, result, wedges, (float)i * step, step);
    }
    return sum;
}

static void subtract_local_mean(Plane plane, Arena *arena) {
    Plane mean = plane_new(plane.width, plane.height, arena);
    plane_box_mean(mean, plane, THRESHOLD_RADIUS / STRIDE, arena);
    for (int i = 0; i < plane_area(plane); i++)
        plane.values[i] -= mean.values[i];
}

/* The plane's spectrum, as if the plane had been sampled at another size. */
static Spectrum transform(Plane plane, int width, int height, Arena *arena) {
    Spectrum spectrum = spectrum_new(plane.width, plane.height, arena);
    fft_forward(fft_plan(plane.width, plane.height), spectrum, plane);
    return spectrum_resized(spectrum, width, height, arena);
}

static void run(const Enhancement *job, Image map) {
    Canvas canvas = canvas_open(job, job->values[LEVELLING]);
    int width = fft_size(canvas.grey.width), height = fft_size(canvas.grey.height);
    Plane padded = plane_zeroed(width, height, job->arena);
    for (int y = 0; y < canvas.grey.height; y++)
        memcpy(plane_row(padded, y), plane_row(canvas.grey, y),
               sizeof(float) * (size_t)canvas.grey.width);
    Spectrum spectrum = transform(padded, width / STRIDE, height / STRIDE, job->arena);
    Plane sum = apply_bank(job, spectrum, choose_wedges(&canvas));
    subtract_local_mean(sum, job->arena);
    fft_inverse(fft_plan(width, height), padded, transform(sum, width, height, job->arena));
    canvas_finish(&canvas, padded, map);
}

const Enhancer sherlock_enhancer = {
    .method = {.name = "sherlock",
               .version = 1,
               .summary = "A bank of directional Fourier filters, chosen by the local orientation",
               .source = "Sherlock, Monro and Millard, IEE Proceedings VISP 141(2), 1994",
               .params = {[DIRECTIONS] = {"directions", PARAM_WHOLE, "16", 4, 32,
                                          "number of filters"},
                          [PERIOD] = {"period", PARAM_REAL, "9", 5, 20,
                                      "ridge period at the middle of the band, px"},
                          [BAND] = {"band", PARAM_REAL, "0.8", 0.1, 3,
                                    "width of the band over its middle frequency"},
                          [WEDGE] = WEDGE_PARAM("30"),
                          [WIDENING] = WIDENING_PARAM("2"),
                          [SMOOTHING] = SMOOTHING_PARAM("10"),
                          [LEVELLING] = LEVELLING_PARAM}},
    .run = run,
};
