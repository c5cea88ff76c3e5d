/* Small arithmetic that vectorises and gives the same bits on every processor.
 *
 * Angles are radians throughout, from the x axis (right) towards the y axis (down). */
#pragma once

#include "core/cpu.h"

#include <math.h>

#define PI 3.14159265f
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof(__typeof__((array)[0]))))

INLINE int min_int(int a, int b) {
    return a < b ? a : b;
}

INLINE int max_int(int a, int b) {
    return a > b ? a : b;
}

INLINE int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

/* For a numerator that is not negative. */
INLINE int divide_up(int numerator, int denominator) {
    return (numerator + denominator - 1) / denominator;
}

INLINE int round_up(int value, int multiple) {
    return divide_up(value, multiple) * multiple;
}

INLINE float min_float(float a, float b) {
    return a < b ? a : b;
}

INLINE float max_float(float a, float b) {
    return a > b ? a : b;
}

INLINE float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

/* 0 at `from`, 1 at `to`, straight between them and flat beyond. */
INLINE float ramp(float value, float from, float to) {
    return clamp_float((value - from) * (1 / (to - from)), 0, 1);
}

/* The nearest whole number, for magnitudes below 2^22. */
INLINE float nearest(float value) {
    const float no_fraction_bits = 12582912; /* 1.5 * 2^23 */
    return (value + no_fraction_bits) - no_fraction_bits;
}

/* The same angle within [-pi, pi]. */
INLINE float wrap_angle(float angle) {
    return angle - 2 * PI * nearest(angle * (1 / (2 * PI)));
}

/* atan2 within 0.0007 rad; 0 for the zero vector. */
INLINE float quick_atan2(float y, float x) {
    float ax = fabsf(x), ay = fabsf(y);
    float t = min_float(ax, ay) / max_float(max_float(ax, ay), 1e-30f), square = t * t;
    float angle = t * (0.995354f + square * (-0.288679f + square * 0.079331f));
    angle = ay > ax ? PI / 2 - angle : angle;
    angle = x < 0 ? PI - angle : angle;
    return y < 0 ? -angle : angle;
}

/* Cosine and sine within 0.0002. */
INLINE float quick_cos(float angle) {
    float t = PI / 2 - fabsf(wrap_angle(angle)), square = t * t;
    return t * (0.9996949f + square * (-0.1656700f + square * 0.0075134f));
}

INLINE float quick_sin(float angle) {
    return quick_cos(angle - PI / 2);
}
