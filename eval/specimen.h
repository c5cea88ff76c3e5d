/* One image on its way to a template, with every step kept so that it can be shown or exported.
 * `stages` may be NULL throughout. */
#pragma once

#include "enhance/enhancer.h"
#include "minutiae/template.h"

typedef struct {
    Image original;
    double scale; /* working pixels per original pixel */
    Print print;
    bool has_print;
    Image map;         /* at the working scale; all VALLEY without a print */
    Template template; /* in working pixels; empty without a print */
    bool matchable;
} Specimen;

/* The steps, in order. A copy of a specimen can go on with another method. */
Specimen specimen_of(Image original, double scale, Stages *stages, Arena *arena);
void specimen_enhance(Specimen *specimen, const EnhancerSpec *spec, Stages *stages, Arena *arena);
void specimen_extract(Specimen *specimen, Stages *stages, Arena *arena);

/* The ridge map in the original's size, and the minutiae in its pixels. */
Image specimen_original_map(const Specimen *specimen, Arena *arena);
Template specimen_original_minutiae(const Specimen *specimen, Arena *arena);
