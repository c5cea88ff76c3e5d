/* The scores of one dataset, as they are read from other programs' files. */
#pragma once

#include "db/results.h"

/* Starts as {arena, dataset, files}. */
typedef struct {
    Arena *arena;
    const char *dataset, *files;
    Scores scores;
    StoredImage *images;
    int image_count;
    int64_t unnamed;          /* scores that came without their images' names */
    int64_t self_comparisons; /* left out by score_set_finish */
    int64_t repeats;          /* pairs left out, as they mirror others */
    int32_t *slots;           /* a hash table of image indices, counted from 1 */
    size_t slot_count;
} ScoreSet;

/* The names are copied, and may be "". */
void score_set_add(ScoreSet *set, const char *probe, const char *gallery, bool genuine,
                   double score);

/* Turns distances into similarities and works out the fingers. Fails if a kind of pair is missing,
 * or if the scores look reversed. */
bool score_set_finish(ScoreSet *set, bool distances, Error *error);
