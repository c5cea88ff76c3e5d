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

typedef struct {
    int count;
    Minutia *minutiae;
} Template;

/* A template as bytes that are the same on every machine, and back without loss. */
Bytes template_pack(const Template *template, Arena *arena);
bool template_unpack(Bytes bytes, Arena *arena, Template *template, Error *error);
