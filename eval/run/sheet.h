/* An experiment's scores while they are gathered: from itself before an interruption, from other
 * experiments that compared the same templates, and from the matcher. */
#pragma once

#include "dataset/pairs.h"
#include "db/work.h"

typedef enum { SCORE_UNKNOWN, SCORE_KNOWN, SCORE_STORED } ScoreState;

typedef struct {
    Work work;
    StoredImage *images;
    Pairs pairs;
    float *values;   /* for each pair */
    uint8_t *states; /* a ScoreState for each pair */
    int64_t unknown;
} Sheet;

/* A sheet with the scores that the experiment has stored. */
bool sheet_open(Db *db, const Work *work, StoredImage *images, Arena *arena, Sheet *sheet,
                Error *error);

/* What another experiment of the same lineage, in any database, gave to a sheet. */
typedef struct {
    Work work;
    int64_t taken;
    bool absorbed; /* the sheet has a place for each of its scores */
} Loan;

bool sheet_borrow(Sheet *sheet, Db *lender, int64_t id, Arena *arena, Loan *loan, Error *error);

/* Writes the scores from `start` to `end` that are known and not yet stored. */
void sheet_store(Sheet *sheet, Db *db, int64_t start, int64_t end);

/* A dataset with only what the choice of pairs needs. */
Dataset dataset_of_images(const StoredImage *images, int count, Arena *arena);

const char *protocol_name(Protocol protocol);
