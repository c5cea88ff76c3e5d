/* The orientation descriptor of Tico and Kuosmanen (IEEE TPAMI 25(8), 2003): the ridges'
 * orientation, relative to a minutia, at points on circles around it. */
#pragma once

#include "match/landmarks.h"

enum { RING_COUNT = 4, RING_GROUP = 4, RING_WORDS = 2 };

/* A difference d, where 128 is a right angle, costs min(d, knee) + min(d, limit). Two straight
 * pieces stand in for a falling exponential, so that 32 minutiae are compared at once, in bytes. */
typedef struct {
    struct {
        float radius; /* px */
        int points;
        bool frequency; /* the ridges' frequency is sampled as well */
    } rings[RING_COUNT];
    uint8_t knee, limit; /* together at most 63 */
    float doubt;         /* points that count as wholly unlike, added to those in common */
} RingLayout;

typedef struct {
    uint8_t point, value;
} RingSample;

typedef struct {
    const RingLayout *layout;
    int count, padded; /* minutiae, as in Landmarks */
    int points;        /* of each, ending in RING_GROUP blank ones that are never on the print */
    uint8_t *values;   /* by point, then minutia */
    uint8_t *limits;   /* likewise: the layout's limit, or 0 off the print */
    uint64_t *seen[RING_WORDS]; /* by minutia: a bit for each point on the print */
    RingSample *samples;        /* by minutia, `points` apart: those points, then blank ones */
} Rings;

Rings rings_new(const Landmarks *marks, const RingLayout *layout, Arena *arena);

/* From 0 to 1, for each minutia of `a` a row of b->padded values: the mean likeness at the points
 * that are on both prints. */
float *rings_compare(const Rings *a, const Rings *b, Arena *arena);
