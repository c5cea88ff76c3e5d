/* Labels for a folder however doubtful they are, to be written as a manifest and corrected. */
#pragma once

#include "dataset/rules.h"

/* A pattern outranks a rule; with neither, the names are read as dataset_open would. */
typedef struct {
    const Rule *rule;
    const char *pattern;
} Labelling;

/* `doubt` is why these labels may be wrong, or NULL. */
bool dataset_draft(const char *folder, Labelling labelling, Arena *arena, Dataset *dataset,
                   const char **doubt, Error *error);
