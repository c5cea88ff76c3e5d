/* Thirty-two bytes at a time, for comparing one minutia with many. */
#pragma once

#include "core/cpu.h"

#include <stdint.h>

enum { BYTE_LANES = 32 };

typedef uint8_t Octets __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint16_t Shorts __attribute__((vector_size(32), aligned(2), may_alias));

INLINE Octets octets_at(const uint8_t *bytes) {
    return *(const Octets *)bytes;
}

/* By way of words, because GCC builds a vector of equal bytes one byte at a time. */
INLINE Octets octets_all(uint8_t value) {
    typedef uint32_t Words __attribute__((vector_size(32)));
    Words all;
#pragma omp simd
    for (int i = 0; i < BYTE_LANES / 4; i++)
        all[i] = value * 0x01010101U;
    return (Octets)all;
}

/* The loop becomes one instruction. */
INLINE Octets octets_min(Octets a, Octets b) {
    Octets least;
#pragma omp simd
    for (int i = 0; i < BYTE_LANES; i++) {
        uint8_t x = a[i], y = b[i];
        least[i] = x < y ? x : y;
    }
    return least;
}

/* The distance round a circle of 256: at most 128. */
INLINE Octets octets_gap(Octets a, Octets b) {
    return octets_min(a - b, b - a);
}

/* Puts back in order the sums of the low and of the high bytes of each pair. */
INLINE void shorts_interleave(uint16_t *out, Shorts low, Shorts high) {
    for (int i = 0; i < BYTE_LANES / 2; i++) {
        out[2 * i] = low[i];
        out[2 * i + 1] = high[i];
    }
}
