/* Minutiae drawn over prints: endings as red circles and bifurcations as blue squares, each with a
 * tail in its direction. */
#pragma once

#include "image/io.h"
#include "match/matcher.h"

/* The template is in the image's pixels. `size` is 1 at the working scale, and enlarges the marks
 * with the image. */
Picture overlay_minutiae(Image image, const Template *template, float size, Arena *arena);

/* Two working images side by side. Paired minutiae are joined by green lines, the rest are black.
 */
Picture overlay_pairing(const Image images[2], const Template templates[2], const Pairing *pairing,
                        Arena *arena);
