/* Filling a sheet's unknown scores with the matcher. */
#pragma once

#include "eval/run/crew.h"
#include "eval/run/sheet.h"

/* Computes and stores the scores from `start` to `end`, and advances the crew by that many. Adds
 * the number that the matcher computed to `compared`. Empties the workers' `kept` arenas. */
bool sheet_fill(Sheet *sheet, int64_t start, int64_t end, Db *db, Crew *crew, Arena *arena,
                int64_t *compared, Error *error);
