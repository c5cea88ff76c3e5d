/* Results as a table. */
#pragma once

#include "eval/stats/results.h"
#include "eval/table/grid.h"

typedef enum { ALL_ROWS, MEAN_ROWS, DATASET_ROWS } TableRows;

typedef struct {
    GridFormat format;
    TableRows rows;  /* MEAN_ROWS gives the datasets' rows if there are no means */
    bool thresholds; /* in place of the rates; CSV and JSON always have both */
} TableStyle;

/* With verdicts if the results were compared with a baseline. CSV and JSON have a column for every
 * figure and mark, and no place for results->notes; the other formats are for people. */
Grid table_grid(const Results *results, TableStyle style, Arena *arena);
void table_write(const Results *results, TableStyle style, Arena *arena, FILE *stream);

/* What `run` ends with: the text table of these experiments, then the label check. */
bool summary_write(Db *db, const Experiment *experiments, int count, FILE *stream, Error *error);

/* For other tables, in percent: "1.23", "0.45 to 2.67" (or why there is none), "-0.12 to +0.34". */
const char *percent_text(double rate, Arena *arena);
const char *interval_text(const Result *result, Arena *arena);
const char *difference_interval_text(const Difference *difference, Arena *arena);
