#include "enhance/flow/flow.h"

#include "core/numeric.h"
#include "core/vector.h"

enum { RADIUS = 7, ROWS = 2 * RADIUS + 1, COLUMNS = 2 * LANES, TAPS = ROWS * COLUMNS };

static const float SURE_SHRINK = 0.0f;
static const float BEND_SHRINK = 0.0f;

KERNEL(filter_all, (Plane out, Plane wave, const Course *course, Plane weight, Reach reach), (out, wave, course, weight, reach)) {
    float xs[TAPS], ys[TAPS], taps[TAPS];
    for (int i = 0; i < TAPS; i++)
        xs[i] = (float)(i % COLUMNS - RADIUS), ys[i] = (float)(i / COLUMNS - RADIUS);
    const int margin = WAVE_MARGIN / WAVE_CELL;
    for (int row = margin; row < weight.height - margin; row++)
        for (int column = margin; column < weight.width - margin; column++) {
            int at = row * weight.width + column;
            if (weight.values[at] == 0)
                continue;
            float c = quick_cos(course->angle.values[at]), s = quick_sin(course->angle.values[at]);
            float bend = course->bend.values[at] / 2, frequency = course->frequency.values[at];
            float shrink = (1 + SURE_SHRINK * ramp(course->certainty.values[at], 0.4f, 0.9f)) * (1 + BEND_SHRINK * fabsf(bend));
            float ka = shrink / (reach.along * reach.along), kc = shrink / (reach.across * reach.across);
            for (int i = 0; i < TAPS; i++) {
                float along = xs[i] * c + ys[i] * s, across = ys[i] * c - xs[i] * s - bend * along * along;
                float window = max_float(1 - along * along * ka - across * across * kc, 0);
                taps[i] = window * window * quick_cos(frequency * across);
            }
            for (int y = row * WAVE_CELL; y < (row + 1) * WAVE_CELL; y++)
                for (int x = column * WAVE_CELL; x < (column + 1) * WAVE_CELL; x++) {
                    Floats left = {0}, right = {0};
                    for (int k = 0; k < ROWS; k++) {
                        const float *in = plane_row(wave, y + k - RADIUS) + x - RADIUS;
                        left += floats_at(in) * floats_at(taps + k * COLUMNS);
                        right += floats_at(in + LANES) * floats_at(taps + k * COLUMNS + LANES);
                    }
                    plane_row(out, y)[x] = floats_total(left + right) * shrink / (reach.along * reach.across) * 2;
                }
        }
}

Plane gabor_along(Plane wave, const Course *course, Plane weight, Reach reach, Arena *arena) {
    Plane out = plane_zeroed(wave.width, wave.height, arena);
    filter_all(out, wave, course, weight, reach);
    return out;
}
