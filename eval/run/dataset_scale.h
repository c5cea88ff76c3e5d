/* The scale at which `run` works on each image of a dataset. */
#pragma once

#include "dataset/dataset.h"

/* Gives a scale for each sample, for image_rescale. A `dpi` above 0 holds for all of them.
 * Otherwise a manifest's dpi holds, and images without one share a scale that is measured on a
 * few of them, chosen by content. Unreadable images play no part. */
const double *dataset_scales(const Dataset *dataset, double dpi, Arena *arena);
