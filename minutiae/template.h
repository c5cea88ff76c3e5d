/* What a matcher knows of a print. Positions are working pixels. */
#pragma once

#include "core/arena.h"
#include "core/file.h"

typedef enum { MINUTIA_ENDING, MINUTIA_BIFURCATION } MinutiaKind;

typedef struct {
    float x, y;
    /* In [-pi, pi], from x towards y, so clockwise as seen. An ending points back along its ridge,
     * a bifurcation along the valley between its arms. */
    float direction;
    float quality; /* 0 to 1 */
    MinutiaKind kind;
} Minutia;

enum { FIELD_CELL = 8 }; /* px */

/* The ridges at the centre of one cell. They follow cos(phase + frequency * d), where 1 is the
 * middle of a valley and d is the distance in the direction `orientation` + 90 degrees. */
typedef struct {
    uint8_t orientation; /* 256 is half a turn */
    uint8_t phase;       /* 256 is a whole turn */
    uint8_t frequency;   /* in FREQUENCY_UNIT */
    uint8_t quality;     /* 0 off the print, else 1 to 255 */
} FieldCell;

#define FREQUENCY_UNIT (1.0f / 160) /* radians per px */

/* Cell (0, 0) starts at pixel (x, y). */
typedef struct {
    int x, y, columns, rows;
    FieldCell *cells;
} RidgeField;

typedef struct {
    int count;
    Minutia *minutiae; /* best first */
    RidgeField field;
} Template;

/* The ridges at any point, interpolated between the cells. */
typedef struct {
    float orientation; /* in [-pi/2, pi/2] */
    float frequency;   /* radians per px */
    float quality;     /* 0 to 1 */
    bool on_print;
} Ridges;

Ridges field_at(const RidgeField *field, float x, float y);

/* A template as bytes that are the same on every machine, and back without loss. */
Bytes template_pack(const Template *template, Arena *arena);
bool template_unpack(Bytes bytes, Arena *arena, Template *template, Error *error);
