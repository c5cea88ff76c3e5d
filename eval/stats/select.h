/* Choosing experiments by dataset, enhancer and matcher. */
#pragma once

#include "db/results.h"

/* Names, or shell patterns such as `fvc*` where no name is just that. Empty lets all through. */
typedef struct {
    const char **names;
    int count;
} Filter;

/* An enhancer may be given as any SPEC for it, or as a sweep. The baseline's results on the chosen
 * datasets are added to what the filters let through. */
typedef struct {
    Filter datasets, enhancers, matchers;
    const char *baseline,
        *baseline_matcher; /* a stored name, and its matcher; either may be NULL */
} Selection;

/* Fails if a name matches nothing, listing those that there are, or if nothing is left. */
bool experiments_select(Db *db, const Selection *selection, Arena *arena, Experiment **experiments,
                        int *count, Error *error);

/* The name under which the results of this SPEC are stored; any other text as it is. */
const char *enhancer_stored_name(const char *text, Arena *arena);
