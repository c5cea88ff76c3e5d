/* Reading other programs' scores: our CSV, bob.measure's file, or pyeer's two. */
#pragma once

#include "eval/exchange/format.h"
#include "eval/exchange/score_set.h"

typedef struct {
    const char *const *paths;
    int path_count;
    ScoreFormat format;
    const char *dataset; /* NULL to name each after its file, or its `dataset` column */
    bool distances;
} ScoreFiles;

/* A finished set for each dataset in the files. */
bool score_files_read(const ScoreFiles *files, Arena *arena, ScoreSet **sets, int *count,
                      Error *error);
