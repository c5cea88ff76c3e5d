/* Each cell votes for an orientation with the same weight, so that a deep crease counts no more
 * than a faint ridge. Votes that go against the wide neighbourhood are then discounted, and the
 * rest are pooled over as small an area as their agreement allows. */
#include "enhance/flow/flow.h"

#include "core/numeric.h"

/* Sigmas are in cells. */
static const float VOTE_SIGMA = 0.8f;
static const float FINE_SIGMA = 1.5f;
static const float MIDDLE_SIGMA = 3.0f;
static const float WIDE_SIGMA = 5.0f;
static const float AGREEMENT_SIGMA = 2.0f;
static const float FAINT_ENERGY = 4.8f;   /* of Sobel gradients: a cell with this has half a vote */
static const float DISSENT_WEIGHT = 0.3f; /* of a vote square to a sure neighbourhood */
static const float SURE_COHERENCE = 0.3f;
static const float FINE_COHERENCE = 0.7f; /* at which the fine area is enough */
static const float MIDDLE_COHERENCE = 0.5f;
static const float COHERENCE_SPAN = 0.4f; /* over which one area gives way to the next */
static const float MOST_BEND = 0.12f;     /* radians per sample */

KERNEL(even_votes, (Orientation votes, const uint8_t *on_print), (votes, on_print)) {
#pragma omp simd
    for (int i = 0; i < plane_area(votes.energy); i++) {
        float weight = (float)(on_print[i] != 0) / (votes.energy.values[i] + FAINT_ENERGY);
        votes.cos2.values[i] *= weight;
        votes.sin2.values[i] *= weight;
        votes.energy.values[i] *= weight;
    }
}

KERNEL(discount_dissent, (Orientation votes, Orientation wide), (votes, wide)) {
#pragma omp simd
    for (int i = 0; i < plane_area(votes.energy); i++) {
        float c = votes.cos2.values[i], s = votes.sin2.values[i];
        float wide_c = wide.cos2.values[i], wide_s = wide.sin2.values[i];
        float strength = sqrtf(wide_c * wide_c + wide_s * wide_s);
        float assent = (wide_c * c + wide_s * s) / (strength * sqrtf(c * c + s * s) + 1e-6f);
        float sure = ramp(strength / (wide.energy.values[i] + 1e-6f), 0, SURE_COHERENCE);
        float weight = 1 - sure * (1 - DISSENT_WEIGHT) * ramp(assent, 1, 0);
        votes.cos2.values[i] *= weight;
        votes.sin2.values[i] *= weight;
        votes.energy.values[i] *= weight;
    }
}

/* Moves `pooled` towards `closer` where the agreement nears `enough`. */
KERNEL(draw_in, (Orientation pooled, Orientation closer, const float *agreement, float enough),
       (pooled, closer, agreement, enough)) {
#pragma omp simd
    for (int i = 0; i < plane_area(pooled.cos2); i++) {
        float share = ramp(agreement[i], enough - COHERENCE_SPAN, enough);
        pooled.cos2.values[i] += share * (closer.cos2.values[i] - pooled.cos2.values[i]);
        pooled.sin2.values[i] += share * (closer.sin2.values[i] - pooled.sin2.values[i]);
    }
}

/* The change of the angle along its own direction. The margin keeps rows from running together. */
KERNEL(measure_bend, (float *restrict bend, Plane angles), (bend, angles)) {
    const float *angle = angles.values;
    for (int i = angles.width; i < plane_area(angles) - angles.width; i++) {
        float right = wrap_angle(2 * (angle[i + 1] - angle[i - 1]));
        float down = wrap_angle(2 * (angle[i + angles.width] - angle[i - angles.width]));
        float along = right * quick_cos(angle[i]) + down * quick_sin(angle[i]);
        bend[i] = clamp_float(along / (4 * WAVE_CELL), -MOST_BEND, MOST_BEND);
    }
}

void course_follow(Course *course, Plane wave, Arena *arena) {
    Orientation votes = orientation_measure(wave, WAVE_CELL, arena);
    votes = orientation_blurred(votes, VOTE_SIGMA, arena);
    even_votes(votes, course->on_print.pixels);
    Plane agreement = orientation_coherence(orientation_blurred(votes, FINE_SIGMA, arena), arena);
    plane_blur(agreement, agreement, AGREEMENT_SIGMA, arena);
    discount_dissent(votes, orientation_blurred(votes, WIDE_SIGMA, arena));
    Orientation pooled = orientation_blurred(votes, WIDE_SIGMA, arena);
    draw_in(pooled, orientation_blurred(votes, MIDDLE_SIGMA, arena), agreement.values,
            MIDDLE_COHERENCE);
    draw_in(pooled, orientation_blurred(votes, FINE_SIGMA, arena), agreement.values,
            FINE_COHERENCE);
    course->angle = orientation_angles(pooled, arena);
    course->bend = plane_zeroed(agreement.width, agreement.height, arena);
    measure_bend(course->bend.values, course->angle);
}
