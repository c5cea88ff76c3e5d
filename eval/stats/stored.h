/* An experiment's scores, read from the database and ranked. */
#pragma once

#include "db/results.h"
#include "eval/stats/ranking.h"

typedef struct {
    Ranking ranking;
    /* Fingers are numbered in the order of their images' names, so that two experiments on the
     * same pairs number them alike. Both counts are 0 if the fingers are unknown. */
    int fingers, fingers_with_mates;
    /* Equal for the same pairs of the same fingers, whatever their order, the images' extensions
     * and a folder that holds them all; 0 if the scores name no images. */
    Hash pairs;
    bool synthetic; /* going by the names of the images */
} StoredRanking;

/* Threads may share the Db for this call. */
bool ranking_load(Db *db, const Experiment *experiment, Arena *arena, StoredRanking *stored,
                  Error *error);
