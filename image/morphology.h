/* Shapes in images: grey-level morphology over squares, and connected regions. */
#pragma once

#include "image/image.h"

/* Closing fills dark details narrower than the square of 2 radius + 1 pixels; opening removes
 * bright ones. Both leave a straight step as it is. */
Image image_closed(Image image, int radius, Arena *arena);
Image image_opened(Image image, int radius, Arena *arena);

/* In an image of 0 and 255, clears each bright region that has less than `share` of the area of
 * the largest. */
void regions_keep_large(Image image, float share, Arena *arena);

/* Fills the dark regions that do not reach the image's edge and have at most `most` pixels. */
void regions_fill_holes(Image image, int most, Arena *arena);
