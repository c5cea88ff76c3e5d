/* What both matchers keep of a template: its best minutiae, laid out for vectors, and its field. */
#pragma once

#include "core/hash.h"
#include "core/numeric.h"
#include "core/vector.h"
#include "match/matcher.h"
#include "match/octets.h"

enum { MOST_VECTORS = 3, MOST_LANDMARKS = MOST_VECTORS * BYTE_LANES };
enum { SPAN = 2 * LANES }; /* floats that fill the widest vector */

/* Each array has `padded` entries; those past `count` are far from everything. */
typedef struct {
    int count, padded; /* padded is a multiple of BYTE_LANES */
    float *x, *y, *direction, *quality;
    RidgeField field;
    Hash content;
} Landmarks;

Landmarks landmarks_new(const Template *template, int most, Arena *arena);

/* Two templates and the likeness of their minutiae: b->padded values for each of a's. */
typedef struct {
    const Landmarks *a, *b;
    const struct Compass *compass; /* of b */
    const float *likeness;
} Comparison;

/* A minutia of each template. */
typedef struct {
    int first, second;
} Couple;

typedef struct {
    const Prepared *a, *b;
    bool swapped;
} Ordered;

/* One fixed order for two prepared templates, which each start with their Landmarks: fewer minutiae
 * first. That makes a score the same either way round. */
Ordered put_in_order(const Prepared *first, const Prepared *second);

/* Gives couples of a and b in the caller's order. Does nothing if `pairing` is NULL. */
void pairing_report(Pairing *pairing, Ordered pair, const Couple *couples, int count);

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

/* A place in a field. Outside it, everything is 0. */
typedef struct {
    int cell;
    float inside; /* 1 */
    Place offset; /* from the cell's centre */
} CellSpot;

INLINE CellSpot field_spot(RidgeField field, Place place) {
    const float middle = (FIELD_CELL - 1) / 2.0f;
    float x = place.x - ((float)field.x + middle), u = nearest(x / FIELD_CELL);
    float y = place.y - ((float)field.y + middle), v = nearest(y / FIELD_CELL);
    bool inside = (u >= 0) & (v >= 0) & (u < (float)field.columns) & (v < (float)field.rows);
    return (CellSpot){(int)(inside ? v * (float)field.columns + u : 0),
                      inside ? 1.0f : 0.0f,
                      {inside ? x - u * FIELD_CELL : 0, inside ? y - v * FIELD_CELL : 0}};
}

/* The quality of the cell under each of n places, up to MOST_LANDMARKS: 0 off the print, else up
 * to 1. */
void qualities_under(float *qualities, const RidgeField *field, const float *x, const float *y,
                     int n);

/* Lists up to `most` couples with the highest positive ranks, which are laid out as the likenesses
 * are, in no order. Ranks within 1% of each other may be taken as equal. */
int couples_highest(Comparison c, const float *ranks, int most, Couple *couples, Arena *scratch);
