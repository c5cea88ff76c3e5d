/* How much each cell of a grey image looks like ridges, whatever the sensor's background. */
#pragma once

#include "image/plane.h"

/* A value per PRINT_CELL. */
typedef struct {
    Plane depth;     /* grey levels from valley to ridge; 0 on a plain area or a lone step */
    Plane coherence; /* 0 to 1: how well the gradients around the cell share one orientation */
} Evidence;

Evidence evidence_measure(Image grey, Arena *arena);
