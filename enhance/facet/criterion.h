/* How badly a binary block explains a grey one: equation 17 of the facet paper. */
#pragma once

#include "image/image.h"

/* The two blocks have one size, at most 128 px square. `cos_squared` is of the ridge orientation.
 * An empty class adds nothing, and no variance is taken as less than that of rounding to whole grey
 * levels. */
double facet_criterion(Image grey, Image binary, double cos_squared, double rho);
