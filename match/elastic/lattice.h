/* The ridge field, read at any places and on a coarse lattice over the print. */
#pragma once

#include "match/elastic/warp.h"

static const float LATTICE_PITCH = 14.0f; /* px */

/* Near place i, the ridges follow cos(phase + kx dx + ky dy). */
typedef struct {
    float *kx, *ky, *phase;
    float *weight; /* from 0, off the print, to 1 where its ridges are clear */
} Waves;

Waves waves_at(const RidgeField *field, Places places, Arena *arena);

/* Places row by row. Those in the outer rows and columns have no weight. */
typedef struct {
    int columns;
    Places places;
    Waves waves;
} Lattice;

Lattice lattice_new(const RidgeField *field, Arena *arena);
