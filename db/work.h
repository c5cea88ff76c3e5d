/* Experiments while they are being made. None is shown before db_work_finish. */
#pragma once

#include "db/results.h"

typedef struct {
    Experiment experiment;
    int64_t dataset, edition;
    Hash edition_key, labels;
    Hash key;          /* of all that decides its scores; the same in every database */
    Hash lineage;      /* of its enhancer and matcher */
    const char *title; /* of the dataset */
    int64_t first_score;
    bool finished;
} Work;

/* Finds the experiment with this edition and key, or adds it with the template keys of `images`
 * (which may be NULL). Gives its id. */
int64_t db_work_put(Db *db, const Work *work, const StoredImage *images);

bool db_work_get(Db *db, int64_t id, Arena *arena, Work *work, Error *error);

/* Other experiments, finished or not, with templates in common: first those with the most. */
int db_work_relatives(Db *db, const Work *work, int most, Arena *arena, int64_t **ids);

/* Adds to the comparisons whose time is known. */
void db_work_add_time(Db *db, int64_t id, int64_t comparisons, double seconds);

/* Makes an experiment that has all its scores the current one for its names. */
bool db_work_finish(Db *db, const Work *work, Error *error);

/* Deletes an experiment and its scores, and gives their space back. Its templates stay. */
void db_work_delete(Db *db, int64_t id);

/* Whether a shard in this database counts on the experiment. */
bool db_work_is_sharded(Db *db, int64_t id);
