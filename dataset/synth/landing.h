/* Where a synthetic finger's skin lands on the sensor: shifted, turned and stretched. */
#pragma once

#include "dataset/synth/finger.h"

/* Pixels at 500 dpi. */
enum { SENSOR_WIDTH = 288, SENSOR_HEIGHT = 352, SENSOR_AREA = SENSOR_WIDTH * SENSOR_HEIGHT };

/* For each pixel: the point of the skin that lands on it, and a value that is 1 in the middle of
 * the contact and falls through 0 at its edge. */
typedef struct {
    Plane x, y, contact;
} Landing;

Landing landing_choose(const SynthFinger *finger, Random *random, Arena *arena);

/* A plane of the skin as it lands on the sensor; 0 outside the contact. */
Plane landing_apply(Landing landing, Plane skin, Arena *arena);
