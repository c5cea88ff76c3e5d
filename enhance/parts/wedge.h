/* How wide a range of orientations a directional filter passes: narrow where ridges run straight,
 * and wide where they turn, as they do around cores and deltas. */
#pragma once

#include "image/orientation.h"

#define WEDGE_PARAM(initial)                                                                       \
    {                                                                                              \
        "wedge", PARAM_REAL, initial, 10, 180,                                                     \
            "range of orientations kept on straight ridges, degrees"                               \
    }
#define WIDENING_PARAM(initial)                                                                    \
    {                                                                                              \
        "widen", PARAM_REAL, initial, 0, 10,                                                       \
            "degrees added per degree of spread in nearby orientations"                            \
    }

/* The range in radians for each cell of a field, whose cells are `cell` px wide. */
Plane wedge_widths(Orientation field, int cell, double wedge, double widening, Arena *arena);
