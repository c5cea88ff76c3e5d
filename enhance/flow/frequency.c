/* A wave of frequency f has a Laplacian of -f^2 times itself, whichever way it runs. */
#include "enhance/flow/flow.h"

#include "core/numeric.h"

static const float FREQUENCY_SIGMA = 4.0f;   /* cells */
static const float LOWEST_FREQUENCY = 0.8f;  /* radians per sample: a period of 16 px */
static const float HIGHEST_FREQUENCY = 2.5f; /* 5 px */

/* With five-point second differences, since ridges are only a few samples apart. */
KERNEL(weigh_samples, (float *restrict curvature, float *restrict power, Plane wave),
       (curvature, power, wave)) {
    const float *v = wave.values;
    int row = wave.width;
    for (int i = 2 * row; i < plane_area(wave) - 2 * row; i++) {
        float near = v[i - 1] + v[i + 1] + v[i - row] + v[i + row];
        float far = v[i - 2] + v[i + 2] + v[i - 2 * row] + v[i + 2 * row];
        curvature[i] = v[i] * (5 * v[i] - near * (4.0f / 3) + far * (1.0f / 12));
        power[i] = v[i] * v[i];
    }
}

KERNEL(take_roots, (float *restrict curvature, const float *power, int n), (curvature, power, n)) {
    for (int i = 0; i < n; i++)
        curvature[i] = clamp_float(sqrtf(max_float(curvature[i], 0) / (power[i] + 1e-9f)),
                                   LOWEST_FREQUENCY, HIGHEST_FREQUENCY);
}

static Plane pooled(Plane samples, Arena *arena) {
    Plane cells = plane_shrink(samples, WAVE_CELL, arena);
    plane_blur(cells, cells, FREQUENCY_SIGMA, arena);
    return cells;
}

Plane frequency_measure(Plane wave, Arena *arena) {
    Plane curvature = plane_zeroed(wave.width, wave.height, arena);
    Plane power = plane_zeroed(wave.width, wave.height, arena);
    weigh_samples(curvature.values, power.values, wave);
    Plane frequency = pooled(curvature, arena);
    take_roots(frequency.values, pooled(power, arena).values, plane_area(frequency));
    return frequency;
}
