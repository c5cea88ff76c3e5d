/* Ridge period from the x-signature of Hong, Wan and Jain: the profile across the ridges. */
#pragma once

#include "enhance/parts/canvas.h"

/* The period in px of each tile, given each tile's angle. It is measured in blocks of 2 x 2 tiles.
 * Those without a clear period take it from their neighbours, and the result is smooth. */
Plane signature_periods(const Canvas *canvas, Plane angles);
