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
