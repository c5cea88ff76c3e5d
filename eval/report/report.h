/* Results as one HTML page that needs no other file, no network and no script. */
#pragma once

#include "eval/stats/results.h"

typedef struct {
    const char *title;
    const char *command; /* that asked for the report */
    bool prints;         /* whether pictures of prints and of their minutiae may appear */
} Report;

/* What the page had to do without, in sentences that it also holds; NULL if nothing. */
typedef struct {
    const char *plots, *prints;
} ReportGaps;

/* Results that were not compared with a baseline are compared with their best system. The file
 * appears whole or not at all. */
bool report_write(Db *db, Results *results, const Report *report, const char *path, Arena *arena,
                  ReportGaps *gaps, Error *error);
