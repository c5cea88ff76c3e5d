/* Thirty-two bytes at a time, for comparing one minutia with many. */
#pragma once

#include "core/cpu.h"

#include <stdint.h>
#include <stdlib.h>

enum { BYTE_LANES = 32 };

typedef uint8_t Octets __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint16_t Shorts __attribute__((vector_size(32), aligned(2), may_alias));

/* For turning a test in each lane into a word of bits. */
#define FOUR_BITS(from) 1U << (from), 2U << (from), 4U << (from), 8U << (from)
static const uint32_t LANE_BITS[BYTE_LANES] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),
                                               FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),
                                               FOUR_BITS(24), FOUR_BITS(28)};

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
    Octets gap = a - b;
#pragma omp simd
    for (int i = 0; i < BYTE_LANES; i++)
        gap[i] = (uint8_t)abs((int8_t)gap[i]);
    return gap;
}
