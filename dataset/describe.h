/* How a dataset's names were read, in words for people to check. No text ends in a line break. */
#pragma once

#include "dataset/pairs.h"

/* A few lines: images, fingers and impressions, the pairs (unless NULL), the scheme and examples.
 */
const char *dataset_describe(const Dataset *dataset, const Pairs *pairs, Arena *arena);

/* One line, such as "10 fingers, 8 impressions each". */
const char *describe_fingers(const Dataset *dataset, Arena *arena);
