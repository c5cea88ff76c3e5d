/* Gains of filters in the frequency domain, written so that loops over bins vectorise. */
#pragma once

#include "core/numeric.h"

#include <stdint.h>

/* The square of a second-order Butterworth band-pass: 1 at `centre`, and 1/2 at two frequencies
 * that are `width` apart. */
INLINE float butterworth_power(float frequency, float centre, float width) {
    float inside = frequency * width, outside = frequency * frequency - centre * centre;
    inside *= inside;
    outside *= outside;
    return inside * inside / (inside * inside + outside * outside);
}

/* The angle between two orientations, from 0 to pi / 2. */
INLINE float orientation_gap(float first, float second) {
    float difference = first - second;
    return fabsf(difference - PI * nearest(difference * (1 / PI)));
}

/* cos^2, falling from 1 at 0 to 0 at 1 and beyond. */
INLINE float raised_cosine(float distance) {
    return distance < 1 ? 0.5f + 0.5f * quick_cos(PI * distance) : 0;
}

/* base^exponent within 0.2%, if its binary logarithm is within 126 either way. A base of 0 counts
 * as 2^-127, and results too small for that range are cut off at its end. */
INLINE float quick_power(float base, float exponent) {
    enum { FRACTION_BITS = 23, BIAS = 127 };
    union {
        float real;
        int32_t bits;
    } number = {base};
    int32_t octave = (number.bits >> FRACTION_BITS) - BIAS;
    number.bits -= octave * (1 << FRACTION_BITS);
    float t = number.real - 1;
    float logarithm = (float)octave + t * (1.422865f + t * (-0.582085f + t * 0.159220f));
    float product = max_float(exponent * logarithm, 2 - BIAS), whole = nearest(product);
    t = product - whole;
    number.real = 1 + t * (0.693283f + t * (0.242211f + t * 0.055009f));
    number.bits += (int32_t)whole * (1 << FRACTION_BITS);
    return number.real;
}
