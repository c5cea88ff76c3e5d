/* Everything is measured at half size, where ridges still show and most sensor noise does not. */
#include "image/evidence.h"

#include "core/numeric.h"
#include "image/morphology.h"
#include "image/orientation.h"
#include "image/print.h"

enum {
    HALF_CELL = PRINT_CELL / 2,
    RIDGE_RADIUS = 2, /* half pixels: a square this large fits in no ridge or valley */
};

static const float COHERENCE_SIGMA = 2.0f; /* cells */
static const float NOISE_DEPTH = 4.0f;     /* grey levels that are not worth amplifying */

/* The closing runs along the valleys and the opening along the ridges. They meet where there are
 * neither, as on a sensor's edge. `wave` is the grey level between them, from -1/2 to 1/2. */
KERNEL(between_envelopes,
       (float *restrict depth, float *restrict wave, Image grey, Image valleys, Image ridges),
       (depth, wave, grey, valleys, ridges)) {
    for (int i = 0; i < grey.width * grey.height; i++) {
        float high = valleys.pixels[i], low = ridges.pixels[i];
        depth[i] = high - low;
        wave[i] = ((float)grey.pixels[i] - (high + low) / 2) / (high - low + NOISE_DEPTH);
    }
}

Evidence evidence_measure(Image grey, Arena *arena) {
    Image half = image_halved(grey, arena);
    Image valleys = image_closed(half, RIDGE_RADIUS, arena);
    Image ridges = image_opened(half, RIDGE_RADIUS, arena);
    Plane depth = plane_new(half.width, half.height, arena);
    Plane wave = plane_new(half.width, half.height, arena);
    between_envelopes(depth.values, wave.values, half, valleys, ridges);
    Orientation field = orientation_measure(wave, HALF_CELL, arena);
    field = orientation_blurred(field, COHERENCE_SIGMA, arena);
    Evidence evidence = {.depth = plane_shrink(depth, HALF_CELL, arena)};
    evidence.coherence = orientation_coherence(field, arena);
    return evidence;
}
