/* What `run` and `merge` end with. */
#pragma once

#include "db/results.h"

/* Prints the experiments' table and label check. The text is kept in the database, since on an
 * unchanged rerun its intervals would be most of the work. */
bool print_closing(Db *db, const Experiment *experiments, int count, Arena *arena, Error *error);
