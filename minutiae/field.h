/* The ridge field of a template: orientation, phase and frequency, read from the ridge map. */
#pragma once

#include "image/print.h"
#include "minutiae/template.h"

/* `map` and `mask` cover the print's bounds. */
RidgeField field_measure(Image map, Image mask, const Print *print, Arena *arena);
