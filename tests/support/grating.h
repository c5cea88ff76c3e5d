/* Straight sinusoidal ridges: a print whose true orientation, period and ridge map are known. */
#pragma once

#include "enhance/enhancer.h"

enum { GRATING_SIDE = 96, GRATING_RIM = 16 }; /* px; maps are judged inside the rim */

typedef struct {
    float angle;  /* along the ridges */
    float period; /* px */
    float noise;  /* grey levels, beside an amplitude of 60 */
} Grating;

/* From -1 in the middle of a ridge to 1 in the middle of a valley. */
double grating_height(Grating grating, double x, double y);

/* The mask is the whole image. */
Print grating_print(Grating grating);

/* The share of pixels that a map has right. Methods differ in how wide they draw a ridge, so only
 * the middle half of each ridge and valley counts. */
double grating_agreement(Grating grating, Image map);

/* The same for the map that a SPEC gives. */
double grating_share_right(const char *spec, Grating grating);
