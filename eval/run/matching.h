/* Completing experiments whose templates are stored: the second half of `run`, and of `merge`. */
#pragma once

#include "eval/run/crew.h"
#include "eval/run/share.h"
#include "eval/run/sheet.h"

/* An experiment in another database, whose scores may be taken. */
typedef struct {
    Db *db;
    int64_t id;
} Lender;

typedef struct {
    int64_t id;
    Share share; /* only a whole one is finished */
    const Lender *lenders;
    int lender_count;
} Assignment;

/* Computes only the scores that cannot be carried over, and notes how many those were. An earlier
 * experiment of the same names is deleted if all its scores live on in the new one. */
bool assignments_complete(Db *db, Crew *crew, const Assignment *assignments, int count,
                          Arena *arena, Error *error);

/* Their experiments, each once. */
bool assignments_results(Db *db, const Assignment *assignments, int count, Arena *arena,
                         Experiment **experiments, int *experiment_count, Error *error);
