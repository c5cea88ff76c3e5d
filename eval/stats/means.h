/* Choosing the datasets to average, so that every mean in a table is over the same ones. */
#pragma once

#include "eval/stats/results.h"

/* Fills the block after the last dataset's, if there is anything to average, and notes each system
 * and dataset that stays out. Its rows are not yet in order. */
void results_add_means(Results *results, Arena *arena);
