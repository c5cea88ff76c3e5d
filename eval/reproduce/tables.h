/* The papers' tables, with our figures beside the published ones. Each grid starts as {arena}. */
#pragma once

#include "eval/reproduce/study.h"

/* The facet paper's Table 1: EER for each single L and for MAP. */
void sizes_tabulate(const Study *study, Grid *grid);

/* The EERs of facet, A, B, both kinds of mrf and the control, which neither paper gives. */
void methods_tabulate(const Study *study, Grid *grid);

/* The facet paper's Table 2: execution times, measured now on this thread. */
bool times_tabulate(const Dataset *dataset, Grid *grid, Error *error);
