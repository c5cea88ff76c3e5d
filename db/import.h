/* Storing scores that were computed elsewhere. */
#pragma once

#include "db/results.h"

typedef struct {
    const char *dataset; /* joins the dataset of that name, if there is one */
    const char *name;    /* stands as the enhancer */
    const char *matcher;
    const char *files; /* where the scores came from */
    const char *command, *build;
    /* Only `name`, `finger` (-1 if unknown) and `finger_name` (may be NULL) are read. */
    const StoredImage *images;
    int image_count; /* 0 if the scores name no images */
    Scores scores;   /* none is NaN; pairs may come in any order, and more than once */
} Import;

/* Stores a finished experiment, with each score in double precision. An earlier one with the same
 * three names stops being current. Nothing lasts until db_commit, so several imports can be one
 * change.
 */
bool db_import(Db *db, const Import *import, Arena *arena, Error *error);
