/* Eight lanes at a time, for kernels that the compiler does not vectorise from plain loops.
 * The types may sit at any address and alias their elements. */
#pragma once

#include "core/cpu.h"

#include <stdint.h>

enum { LANES = 8 };

typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(32), aligned(4), may_alias));

INLINE Floats floats_at(const float *values) {
    return *(const Floats *)values;
}

INLINE void floats_put(float *values, Floats lanes) {
    *(Floats *)values = lanes;
}

INLINE float floats_total(Floats lanes) {
    return ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
           ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
}

/* The count is a multiple of LANES. */
INLINE float sum_of(const float *values, int count) {
    Floats sums = {0};
    for (int i = 0; i < count; i += LANES)
        sums += floats_at(values + i);
    return floats_total(sums);
}
