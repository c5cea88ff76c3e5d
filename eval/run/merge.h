/* Joining the shards of one run. */
#pragma once

#include "eval/run/run.h"

/* The shards' databases, open for reading and checked against each other. */
typedef struct ShardSet ShardSet;

/* Refuses missing, repeated, unfinished and mismatched shards, naming them. */
bool shards_open(const char *const *paths, int count, Arena *arena, ShardSet **shards,
                 Error *error);
void shards_close(ShardSet *shards);

/* Adds the experiments that a single run would have, and gives them in its order. Where the shards
 * divided the images instead of the pairs, the matching is done here. */
bool shards_merge(const ShardSet *shards, Db *db, Observer observer, Arena *arena,
                  Experiment **experiments, int *count, Error *error);
