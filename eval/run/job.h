/* A run in progress. run.c takes it through the steps that are declared here, in this order. */
#pragma once

#include "eval/run/recipe.h"
#include "eval/run/share.h"
#include "eval/run/survey.h"

/* One dataset under one recipe. The arrays have an entry for each item. */
typedef struct {
    Survey *survey;
    const Recipe *recipe;
    Share share;
    Hash *keys;           /* of the templates */
    const char **outputs; /* the user's files, for ORIGIN_FOLDER */
    bool *missing;        /* templates that this run must make */
} Track;

typedef struct {
    Db *db;
    const RunRequest *request;
    Arena *arena;
    Crew crew;
    Recipe *recipes;
    const Matcher **matchers;
    Survey *surveys;
    Track *tracks; /* by survey, then recipe */
    int recipe_count, matcher_count, survey_count, track_count;
    const char *folder;   /* for the files of users' commands, while they run */
    int64_t *experiments; /* by track, then matcher; 0 where this shard has no part */
} Job;

/* The numbers of a dataset's pairs, without the pairs. */
Pairs job_count_pairs(const Job *job, const Dataset *dataset);

/* Sets each track's share. Every shard of a job reaches the same division on its own. */
void job_divide(Job *job);

/* Finds the files of the tracks that are folders, and sets their keys. Fails, after noting each
 * one, if any is missing, unreadable or of the wrong size. */
bool job_find_outputs(Job *job, Error *error);

/* Forgets what users' commands gave before, where it cannot be relied on. The first step of
 * job_make_templates. */
bool job_recheck_commands(Job *job, Error *error);

/* Makes and stores the missing templates. Fails, after noting each one, if images are unreadable
 * and may not be left out. */
bool job_make_templates(Job *job, Error *error);

/* Records the datasets and the experiments, and sets `experiments`. */
bool job_register(Job *job, Error *error);
