/* The ways of reading a finger from an image's path. Which of them is meant is for guess.h. */
#pragma once

#include "dataset/folder.h"

#include <regex.h>

/* The parts of `day2/ana/left-index-3.png` are, in order: day2/ana, day2/ana, left-index-3,
 * left_index and 3. */
typedef struct {
    const char *path;
    const char *folder;
    const char *place; /* what the rules take as the folder; a guess may leave out sessions */
    const char *stem;
    const char *prefix; /* "" if the name has no separator, or only a word such as "scan" there */
    const char *suffix;
} Name;

typedef struct {
    Name *items;
    int count;
} Names;

Names names_split(const Listing *listing, Arena *arena);

typedef enum { BY_PREFIX, BY_FOLDER, BY_FOLDER_AND_PREFIX, BY_FOLDER_NAME, BY_STEM, RULES } Rule;

/* What users call them; ends in NULL. */
extern const char *const rule_names[RULES + 1];

/* These give a Dataset's samples, fingers and scheme. An image that does not fit has no finger. */
Dataset names_by_rule(Names names, Rule rule, Arena *arena);

/* The groups of a regular expression over the path, joined, are the finger. */
bool names_by_pattern(Names names, const char *pattern, Arena *arena, Dataset *dataset,
                      Error *error);

/* The published dataset's scheme that fits the most names; false if none fits any. */
bool names_by_scheme(Names names, Arena *arena, Dataset *dataset);
