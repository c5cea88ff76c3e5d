/* Samples of any depth and kind, brought to levels from 0 to 255. */
#pragma once

#include "image/formats/raster.h"

/* level = floor(sample * gain + offset) */
typedef struct {
    double gain, offset;
} Levels;

/* One channel of one row, as numbers. */
void samples_unpack(const Raster *raster, int y, int channel, double *values);

/* The scale that some channels are on. Files seldom say that their 16 bits hold only 12, or what
 * their floats run up to, so for those it is read from the values. `values` is room for a row. */
Levels samples_find_levels(const Raster *raster, int first_channel, int channels, double *values);

/* One channel of one row, as levels. What is not a number becomes white. */
void samples_to_levels(const Raster *raster, int y, int channel, Levels levels, double *values,
                       uint8_t *row);
