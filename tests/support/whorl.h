/* A plain test print for comparing an enhancer with its literal version. */
#pragma once

#include "enhance/enhancer.h"

/* Concentric ridges, so every orientation, with a period that grows outwards from 6 px, under
 * Gaussian noise of `noise` grey levels. The mask is the whole image. */
Print whorl_print(int width, int height, double noise);

/* The map that a SPEC gives. */
Image map_of_spec(const char *spec, const Print *print, Stages *stages);

/* A pixel, with the edge repeated beyond the image. */
int pixel_or_edge(Image image, int x, int y);

/* Fails the test unless a SPEC gives one map at every processor level, over a range of widths. */
void assert_same_at_each_level(const char *spec);
