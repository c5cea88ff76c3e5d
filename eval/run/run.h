/* Running experiments: every dataset with every enhancer and every matcher.
 *
 * Only what the database lacks is computed, on as many threads as OpenMP is set to. Work is
 * committed as it goes, so the same request continues after any interruption. */
#pragma once

#include "dataset/pairs.h"
#include "db/results.h"
#include "enhance/enhancer.h"
#include "match/matcher.h"

#include <stdatomic.h>

/* A way to get ridge maps. A built-in one is {.spec = spec}. */
typedef struct {
    Origin origin;
    EnhancerSpec spec;
    const char *name, *source; /* of a user's method: its NAME, and its folder or command */
} Contender;

/* How a run is followed. Any member may be NULL. Calls come from any thread, one at a time. */
typedef struct {
    /* A line for people, such as how names were read or which scale was chosen. */
    void (*note)(void *context, const char *line);
    /* Each stage, such as "matching", ends with a call where `done` is `total`. */
    void (*progress)(void *context, const char *stage, int64_t done, int64_t total);
    void *context;
    const atomic_bool *stop; /* once true, the run commits what it has and fails */
} Observer;

enum { DEFAULT_MOST_IMPOSTORS = 1000000, DEFAULT_COMMAND_SECONDS = 60 };

/* Members that are left 0 have the defaults of the `run` command. */
typedef struct {
    const Dataset *datasets;
    int dataset_count;
    const Contender *contenders;
    int contender_count;
    const Matcher *const *matchers;
    int matcher_count;

    Protocol protocol;
    int64_t most_impostors;
    double dpi;                  /* 0 to follow the manifest, or else to measure */
    bool skip_unreadable;        /* leave such images out instead of failing */
    int command_seconds;         /* the time limit of a user's command, for one image */
    bool redo_commands;          /* forget what users' commands gave before */
    bool trust_commands;         /* reuse that without running them on one image to check it */
    int shard, shard_count;      /* from 1 */
    const char *command, *build; /* kept with the results */
    Observer observer;
} RunRequest;

/* Gives the request's finished experiments, by dataset, then contender, then matcher; a shard
 * gives none. What was asked for twice is there once. `db` is open for writing. */
bool run_experiments(Db *db, const RunRequest *request, Arena *arena, Experiment **experiments,
                     int *count, Error *error);
