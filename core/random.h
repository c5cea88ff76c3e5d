/* Seeded random numbers (SplitMix64), the same on every machine. */
#pragma once

#include "core/cpu.h"

#include <math.h>
#include <stdint.h>

/* Starts as {seed}. */
typedef struct {
    uint64_t state;
} Random;

INLINE uint64_t random_bits(Random *random) {
    uint64_t z = random->state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* In [0, count). */
INLINE int random_below(Random *random, int count) {
    return (int)((random_bits(random) >> 32) * (uint64_t)count >> 32);
}

/* In [0, 1). */
INLINE double random_unit(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

INLINE float random_between(Random *random, float low, float high) {
    return low + (high - low) * (float)random_unit(random);
}

/* Mean 0, variance 1. */
INLINE double random_normal(Random *random) {
    double radius = sqrt(-2 * log(1 - random_unit(random)));
    return radius * cos(2 * M_PI * random_unit(random));
}
