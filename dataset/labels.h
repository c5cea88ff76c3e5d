/* From a label for each image to a dataset, and the signs that labels are wrong. */
#pragma once

#include "dataset/dataset.h"

typedef struct {
    Sample sample;
    const char *finger; /* "" if it is not known */
} Labelled;

/* Sorts the images and groups them by finger. Those without a finger form the first group. */
Dataset labels_group(Labelled *images, int count, Arena *arena);

/* The first sample that has no finger; whose successor shows the same finger; or whose successor
 * is also the same impression. NULL if there is none. */
const Sample *first_unlabelled(const Dataset *dataset);
const Sample *first_mated(const Dataset *dataset);
const Sample *first_repeated(const Dataset *dataset);

/* Whether every image has a finger, and there are both genuine and impostor pairs. */
bool labels_usable(const Dataset *dataset);

/* Fails, naming it, if an image has no finger. */
bool labels_check_complete(const Dataset *dataset, Error *error);

/* Fails, saying which kind, if there is no genuine or no impostor pair. */
bool labels_check_pairs(const Dataset *dataset, Error *error);

/* Fails if two fingers differ only in case, accents, leading zeros or a final full stop, which is
 * more often a slip than a distinction. */
bool labels_check_spelling(const Dataset *dataset, Arena *arena, Error *error);

/* Fails if one finger's label is another's followed by `separator` and more. */
bool labels_check_nesting(const Dataset *dataset, char separator, Arena *arena, Error *error);
