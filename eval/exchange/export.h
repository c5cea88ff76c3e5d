/* Writing stored scores for other programs, with every bit of each score. */
#pragma once

#include "db/results.h"
#include "eval/exchange/format.h"

typedef struct {
    const char **paths;
    int count;
} Exported;

/* One experiment goes into the file `path`; for pyeer, into genuine.txt and impostor.txt in that
 * folder. Several go into `path`/ENHANCER/MATCHER/DATASET with the format's ending, unless `path`
 * is a .csv file, which then has all the columns of the `scores` view. */
bool scores_export(Db *db, const Experiment *experiments, int count, ScoreFormat format,
                   const char *path, Arena *arena, Exported *exported, Error *error);
