/* Fields as stage pictures. Both do nothing unless pictures are wanted. */
#pragma once

#include "enhance/enhancer.h"
#include "image/plane.h"

/* A value for each square of `cell` px, starting at the corner of `area` in the image. */
typedef struct {
    Plane values;
    int cell;
    Box area;
} Field;

/* Black at `low` and white at `high`; white off the print. */
void show_values(const Enhancement *job, const char *name, Field field, float low, float high);

/* As the stage "orientation". */
void show_angles(const Enhancement *job, Field field);
