/* Scores one by one. Each has a place in its experiment, counted from 0. */
#pragma once

#include "db/work.h"

typedef struct {
    int64_t place;
    int32_t probe, gallery; /* 0 if the experiment has no images */
    bool genuine;
    double value;
} ScoreRow;

/* Calls `visit`, in order of place, for the scores that an experiment has so far. */
bool db_scores_visit(Db *db, const Work *work, void (*visit)(void *context, const ScoreRow *row),
                     void *context, Error *error);

enum { SCORES_PER_STATEMENT = 64 };

/* Gathers scores into statements of many rows. Starts as {db, work}. Scores that come in order of
 * place fill their pages completely. */
typedef struct {
    Db *db;
    const Work *work;
    int count;
    ScoreRow rows[SCORES_PER_STATEMENT];
} ScoreWriter;

void score_writer_add(ScoreWriter *writer, ScoreRow row);
void score_writer_flush(ScoreWriter *writer);
