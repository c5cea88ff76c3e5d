/* Which finger each image in a score file shows. */
#pragma once

#include "db/results.h"

/* Takes the first way of reading the names that agrees with every pair's label; failing that, joins
 * the images that genuine pairs link. If neither is sound, every finger stays -1. */
void fingers_infer(StoredImage *images, int count, Scores scores, Arena *arena);
