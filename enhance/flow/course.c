#include "enhance/flow/flow.h"

#include "core/numeric.h"

static const float VOTE_SIGMA = 0.8f;
static const float VOTE_FLOOR = 0.3f;
static const float FINE_SIGMA = 1.5f;
static const float MID_SIGMA = 3.0f;
static const float WIDE_SIGMA = 6.0f;
static const float FINE_FROM = 0.4f;
static const float FINE_TO = 0.8f;
static const float MID_FROM = 0.2f;
static const float MID_TO = 0.6f;
static const float DISSENT = 0.3f;
static const float ROUNDS = 1.0f;
static const float FREQUENCY_SIGMA = 5.0f;
static const float LOWEST_FREQUENCY = 0.8f;
static const float HIGHEST_FREQUENCY = 2.2f;
static const float MOST_BEND = 0.12f;

static Orientation widened(Orientation votes, float sigma, Arena *arena) {
    return orientation_blurred(votes, sigma, arena);
}

void course_follow(Course *course, Plane wave, Plane weight, Arena *arena) {
    Orientation votes = orientation_blurred(orientation_measure(wave, WAVE_CELL, arena), VOTE_SIGMA, arena);
    int n = plane_area(weight);
    float *c = votes.cos2.values, *s = votes.sin2.values, *e = votes.energy.values;
    for (int i = 0; i < n; i++) {
        float k = weight.values[i] / (e[i] + VOTE_FLOOR * 16);
        c[i] *= k, s[i] *= k, e[i] *= k;
    }
    Orientation wide = widened(votes, WIDE_SIGMA, arena);
    Orientation own = orientation_blurred(votes, FINE_SIGMA, arena);
    Plane own_coherence = orientation_coherence(own, arena);
    Orientation kept = orientation_blurred(votes, 0, arena);
    for (int round = 0; round < (int)ROUNDS; round++) {
        for (int i = 0; i < n; i++) {
            float wc = wide.cos2.values[i], ws = wide.sin2.values[i];
            float agree = (wc * c[i] + ws * s[i]) / sqrtf((wc * wc + ws * ws) * (c[i] * c[i] + s[i] * s[i]) + 1e-12f);
            float sure = ramp(sqrtf(wc * wc + ws * ws) / (wide.energy.values[i] + 1e-6f), 0.1f, 0.3f);
            float k = 1 - sure * (1 - DISSENT) * (1 - ramp(agree, -0.2f, 0.9f));
            kept.cos2.values[i] = k * c[i], kept.sin2.values[i] = k * s[i], kept.energy.values[i] = k * e[i];
        }
        wide = widened(kept, WIDE_SIGMA, arena);
    }
    Orientation fine = orientation_blurred(kept, FINE_SIGMA, arena), mid = widened(kept, MID_SIGMA, arena);
    Plane mc = orientation_coherence(mid, arena);
    plane_blur(own_coherence, own_coherence, 2, arena);
    for (int i = 0; i < n; i++) {
        float f = ramp(own_coherence.values[i], FINE_FROM, FINE_TO), m = ramp(own_coherence.values[i], MID_FROM, MID_TO);
        float a = f, b = (1 - f) * m, d = (1 - f) * (1 - m);
        c[i] = a * fine.cos2.values[i] + b * mid.cos2.values[i] + d * wide.cos2.values[i];
        s[i] = a * fine.sin2.values[i] + b * mid.sin2.values[i] + d * wide.sin2.values[i];
    }
    (void)mc;
    course->angle = orientation_angles(votes, arena);
    course->certainty = own_coherence;
    course->bend = plane_zeroed(weight.width, weight.height, arena);
    const float *a = course->angle.values;
    int w = weight.width;
    for (int i = w; i < n - w; i++) {
        float dx = wrap_angle(2 * (a[i + 1] - a[i - 1])), dy = wrap_angle(2 * (a[i + w] - a[i - w]));
        float bend = (dx * quick_cos(a[i]) + dy * quick_sin(a[i])) / (4 * WAVE_CELL);
        course->bend.values[i] = clamp_float(bend, -MOST_BEND, MOST_BEND);
    }
}

void course_measure_frequency(Course *course, Plane wave, Plane weight, Arena *arena) {
    Plane curve = plane_zeroed(wave.width, wave.height, arena), power = plane_zeroed(wave.width, wave.height, arena);
    const float *v = wave.values;
    int w = wave.width;
    for (int i = 2 * w; i < plane_area(wave) - 2 * w; i++) {
        float near = v[i - 1] + v[i + 1] + v[i - w] + v[i + w], far = v[i - 2] + v[i + 2] + v[i - 2 * w] + v[i + 2 * w];
        curve.values[i] = v[i] * (5 * v[i] - near * (4.0f / 3) + far / 12);
        power.values[i] = v[i] * v[i];
    }
    curve = plane_shrink(curve, WAVE_CELL, arena);
    power = plane_shrink(power, WAVE_CELL, arena);
    (void)weight;
    plane_blur(curve, curve, FREQUENCY_SIGMA, arena);
    plane_blur(power, power, FREQUENCY_SIGMA, arena);
    for (int i = 0; i < plane_area(curve); i++)
        curve.values[i] = clamp_float(1.02f * sqrtf(max_float(curve.values[i], 0) / (power.values[i] + 1e-9f)), LOWEST_FREQUENCY, HIGHEST_FREQUENCY);
    course->frequency = curve;
}
