/* Turning an image, to check that recognition does not depend on how a finger lay. */
#pragma once

#include "image/image.h"

/* Turned about its centre, clockwise as seen, onto a white canvas that holds all of it. */
Image image_turned(Image image, float angle, Arena *arena);
