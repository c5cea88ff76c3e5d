/* The options with which commands choose stored results. */
#pragma once

#include "cli/command.h"
#include "eval/stats/results.h"

extern const Option dataset_filter_option, enhancer_filter_option, matcher_filter_option;
#define FILTER_OPTIONS &dataset_filter_option, &enhancer_filter_option, &matcher_filter_option

extern const Option baseline_option, baseline_matcher_option;
#define BASELINE_OPTIONS &baseline_option, &baseline_matcher_option

/* The experiments that FILTER_OPTIONS let through. */
bool selected_experiments(const Arguments *arguments, Db *db, Arena *arena,
                          Experiment **experiments, int *count, Error *error);

/* Their results; compared with the baseline, if BASELINE_OPTIONS name one. */
bool selected_results(const Arguments *arguments, Db *db, Arena *arena, Results *results,
                      Error *error);

/* On standard error, for output that has no place for them. */
void print_notes(const Results *results, Arena *arena);

/* Opens --db, and applies --threads. */
bool open_for_reading(const Arguments *arguments, Db **db, Error *error);
