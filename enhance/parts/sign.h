/* The last step of a filtering enhancer. */
#pragma once

#include "image/plane.h"

/* Marks as ridge what is negative in `filtered`, whose top left corner is at (x, y) in the map, and
 * the rest as valley. What falls outside the map is dropped. */
void map_from_signs(Image map, Plane filtered, int x, int y);
