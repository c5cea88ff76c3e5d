/* Random ridge tracing and curve accumulation: sections 3.1 and 3.2 of the paper. */
#pragma once

#include "enhance/mrf/terrain.h"

enum { TRACER_MOST_WINDOW = 128 }; /* px */

typedef struct {
    int window;  /* px: the side of the squares that no trace leaves, and the most steps each way */
    double beta; /* the Gibbs weight is exp(-beta z), with z the shade in standard deviations */
    double pass; /* the darkest share of a window, on which traces go on */
    bool directed; /* whether the ridge's direction limits the steps */
    uint64_t seed;
} Tracing;

/* How often the traces visited each pixel. A window has as many traces as potential starts. */
Plane tracer_accumulate(const Terrain *terrain, Tracing tracing, Arena *arena);
