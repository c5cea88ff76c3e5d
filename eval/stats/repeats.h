/* Finding datasets that are mostly the images of others, which a mean must not count twice. */
#pragma once

#include "eval/stats/results.h"

/* Sets each dataset's `repeats`. An image belongs to the largest dataset that has it, and among
 * equals to the one run last. Imported scores have no images to compare. */
bool results_find_repeats(Db *db, Results *results, Arena *arena, Error *error);
