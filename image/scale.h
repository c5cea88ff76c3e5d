/* Bringing prints to the working scale: 500 dpi, where ridges are about 9 px apart.
 * A scale is working pixels per original pixel. Resolution tags are never consulted. */
#pragma once

#include "core/error.h"
#include "image/image.h"

enum { WORKING_DPI = 500 };

/* The typical ridge period in the image's own pixels, at any resolution; 0 if it has no ridges. */
float ridge_period_measure(Image image, Arena *arena);

/* One scale for a dataset, from the periods of a sample of its images (zeros are skipped). */
double scale_for_dataset(const float *periods, int count);

/* The same for one or two loose images: 1 unless the period is clearly unusual. */
double scale_for_loose_images(const float *periods, int count);

/* Fails if the image at this scale would be past the size limit. */
bool scale_check(Image image, double scale, Error *error);

/* The image at a scale; the image itself at scale 1. */
Image image_rescale(Image image, double scale, Arena *arena);

/* The image at a given size, filtered against aliasing. Outer pixel edges stay in place. */
Image image_resize(Image image, int width, int height, Arena *arena);
