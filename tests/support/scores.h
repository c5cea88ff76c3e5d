/* Score files to import, and cells of the table that they give. */
#pragma once

#include <stdint.h>

/* All pairs of `fingers` x 4 images named F_I, with normal scores. */
typedef struct {
    int fingers;
    double gap; /* how much higher the genuine scores are, in standard deviations */
    uint64_t seed;
    const char *prefix, *extension; /* around each name; may be NULL */
} ScoreRecipe;

/* Writes the CSV in the scratch folder, and gives its path. */
const char *scores_file(const char *name, ScoreRecipe recipe);

/* Imports such scores into the default database. */
void import_scores(const char *dataset, const char *name, ScoreRecipe recipe);

/* A cell in the output of `table --format csv`; NULL if there is no such row. */
const char *table_cell(const char *table, const char *dataset, const char *enhancer,
                       const char *column);
double table_number(const char *table, const char *dataset, const char *enhancer,
                    const char *column);

/* Names that would be markup or commands in some format. Ends with NULL. */
extern const char *const HOSTILE_NAMES[];
