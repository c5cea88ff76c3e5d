/* The record of which part of which job a database holds. */
#pragma once

#include "core/hash.h"
#include "db/db.h"

typedef struct {
    Hash job; /* of the whole request, and equal for all its shards */
    int number, count;
    bool finished;
    const char *command;
    /* For each of the job's experiments, its id here, or 0 if this shard has no part in it. */
    int64_t *experiments;
    int experiment_count;
} Shard;

/* Replaces the record of the same job and number. */
void db_shard_put(Db *db, const Shard *shard);

/* The shards of the job that was run here last. */
bool db_shards(Db *db, Arena *arena, Shard **shards, int *count, Error *error);
