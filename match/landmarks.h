/* What both matchers keep of a template: its best minutiae, laid out for vectors, and its field. */
#pragma once

#include "core/hash.h"
#include "core/numeric.h"
#include "core/vector.h"
#include "match/matcher.h"
#include "match/octets.h"

enum { MOST_VECTORS = 3, MOST_LANDMARKS = MOST_VECTORS * BYTE_LANES };

/* Each array has `padded` entries; those past `count` are far from everything. */
typedef struct {
    int count, padded; /* padded is a multiple of BYTE_LANES */
    float *x, *y, *direction, *quality;
    Field field;
    Hash content;
} Landmarks;

Landmarks landmarks_new(const Template *template, int most, Arena *arena);

typedef float Compare(const Prepared *first, const Prepared *second, Arena *scratch,
                      Pairing *pairing);

/* Hands two prepared templates, which each start with their Landmarks, to `compare` in one fixed
 * order, fewer minutiae first. That makes a score the same either way round. */
float compare_either_way(Compare *compare, const Prepared *first, const Prepared *second,
                         Arena *scratch, Pairing *pairing);

typedef struct {
    float x, y;
} Place;

/* A turn about `from`, which lands on `to`. */
typedef struct {
    Place from, to;
    float angle, cos, sin;
} Motion;

INLINE Place landmark_place(const Landmarks *marks, int i) {
    return (Place){marks->x[i], marks->y[i]};
}

INLINE float gap_squared(Place a, Place b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

INLINE Motion motion_new(Place from, Place to, float angle) {
    return (Motion){from, to, angle, quick_cos(angle), quick_sin(angle)};
}

INLINE Motion motion_reversed(Motion motion) {
    return (Motion){motion.to, motion.from, -motion.angle, motion.cos, -motion.sin};
}

INLINE Place moved(Motion motion, Place place) {
    float x = place.x - motion.from.x, y = place.y - motion.from.y;
    return (Place){motion.to.x + motion.cos * x - motion.sin * y,
                   motion.to.y + motion.sin * x + motion.cos * y};
}

/* The quality of the cell under a place: 0 off the print, else 1 to 255. */
INLINE int quality_under(const Field *field, Place place) {
    float x = place.x - (float)field->x + 0.5f, y = place.y - (float)field->y + 0.5f;
    if (x < 0 || y < 0 || x >= (float)(field->columns * FIELD_CELL) ||
        y >= (float)(field->rows * FIELD_CELL))
        return 0;
    return field->cells[(int)y / FIELD_CELL * field->columns + (int)x / FIELD_CELL].quality;
}

/* A minutia of each template. */
typedef struct {
    int first, second;
} Couple;

typedef struct {
    float distance; /* px */
    float stretch;  /* px more for each px from the centre of the motion */
    float angle;    /* radians */
} Tolerance;

/* Lists up to `most` of the couples that a motion of `a` brings within tolerance. */
int landmarks_within(const Landmarks *a, const Landmarks *b, Motion motion, Tolerance tolerance,
                     Couple *couples, int most);

/* Writes the indices of up to `most` of the highest positive values, in no order, and counts them.
 * Values within 1% of each other may be taken as equal. */
int select_highest(const float *values, int count, int most, int *indices, Arena *scratch);
