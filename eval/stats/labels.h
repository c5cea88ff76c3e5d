/* The label check. One wrong label puts an impostor among the best genuine scores, which barely
 * moves the EER and ruins ZeroFMR. */
#pragma once

#include "eval/stats/results.h"

/* Sentences on each dataset's identical images, and on impostor pairs that score like genuine ones
 * under its best system. None if all is well. */
bool labels_check(Db *db, const Results *results, Arena *arena, const char ***findings, int *count,
                  Error *error);
