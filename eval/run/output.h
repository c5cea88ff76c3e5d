/* Taking the output of a user's method as a ridge map. */
#pragma once

#include "core/error.h"
#include "image/print.h"

enum { OUTPUT_VERSION = 1 }; /* raised whenever the same output gives another map */

/* How an output was taken, as flags. 0 is a binary map with dark ridges at the working scale.
 * READ_ASTRAY: it shows ridges, but not where the print has them. */
enum { READ_AS_GREY = 1, READ_INVERTED = 2, READ_RESIZED = 4, READ_ASTRAY = 8 };

/* Fails, giving the sizes, unless the output has the size of the original or the working image. */
bool output_check_size(Image output, Image original, Image working, Error *error);

/* An output with two levels under the mask is a binary map, whatever the levels are; any other is
 * binarised as `threshold` does it. Its ridges are whichever side agrees with the dark ridges of
 * the print, so an output and its negative give the same map. */
Image output_to_map(Image output, const Print *print, Arena *arena, int *reading);
