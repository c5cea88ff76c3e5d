/* What a selection of experiments shows: rates and intervals for each, grouped by dataset with the
 * best first, and their means. Tables, plots and reports are all made from this.
 *
 *     db_experiments or experiments_select -> results_load -> results_compare -> table or plot */
#pragma once

#include "db/results.h"
#include "eval/stats/interval.h"

/* An enhancer with a matcher. */
typedef struct {
    const char *enhancer, *matcher;
    const char *label; /* names the matcher only if the selection has several */
} System;

typedef enum { INTERVAL_KNOWN, INTERVAL_NO_FINGER_NAMES, INTERVAL_TOO_FEW_FINGERS } IntervalState;

const char *interval_state_name(IntervalState state);

/* One system on one dataset, or its mean over several. */
typedef struct Result {
    const System *system;
    const Experiment *experiment; /* NULL for a mean */
    const struct Result **parts;  /* what a mean averages; a single result is its own only part */
    int part_count;

    Rates rates; /* a mean has mean rates, summed counts, and NaN for thresholds */
    int fingers, failed, left_out;
    bool fmr100_unresolved, fmr1000_unresolved; /* too few impostors for that FMR */
    bool stale;                                 /* from another version of an algorithm */
    bool synthetic;
    bool other_pairs; /* imported, and not known to be the pairs of the other rows */

    IntervalState state;
    Estimate estimate; /* these three only if INTERVAL_KNOWN */
    Interval interval;
    const Replicates *replicates; /* NULL for a mean */
    Hash pairs;

    /* Set by results_compare. */
    const struct Result *baseline; /* itself for a baseline; NULL if there is none to be had */
    bool paired;                   /* whether `difference` is known */
    Difference difference;
} Result;

/* The rows of one dataset, or the means; best first, and never empty. */
typedef struct {
    const char *dataset; /* "mean" for the means */
    const char *title;   /* the same for people: "db1 (synthetic)", "Mean of 12 datasets" */
    const char *repeats; /* a dataset that has the same images, if most are another's; or NULL */
    bool synthetic;
    Result *rows;
    int count;
} Block;

typedef struct {
    Block *blocks; /* each dataset, then the means if there are any */
    int block_count, dataset_count;
    const Block *means; /* NULL unless some system has results on several datasets */
    System *systems;    /* as they first appear among the experiments */
    int system_count;
    const char **notes; /* what was left out of the table or of the means, and why */
    int note_count;
    bool compared; /* with a baseline */
} Results;

/* Of a dataset's experiments, keeps those run under its latest conditions, and all imported ones.
 * All the means are over the same datasets. Needs one experiment at least; they must outlive the
 * results. The answer does not depend on the number of threads. */
bool results_load(Db *db, const Experiment *experiments, int count, Arena *arena, Results *results,
                  Error *error);

/* NULL if there is none. A NULL matcher stands for any. */
const Block *results_block(const Results *results, const char *dataset);
const Result *block_find(const Block *block, const char *enhancer, const char *matcher);

/* The mean of one system's results on several datasets. */
Result result_mean(const Result *const *parts, int count, Arena *arena);

/* a's EER less b's on the same draws of fingers, uncorrected. a is no worse than b within a margin
 * if interval.high is below the margin, and worse by more than it if interval.low is above.
 * False if they do not share their pairs, or have no interval. */
bool result_difference(const Result *a, const Result *b, Arena *arena, Difference *difference);

/* Compares every row with the baseline enhancer: under `matcher`, or if that is NULL, under the
 * row's own matcher where the baseline has it. The means are corrected as one family of
 * comparisons, and all the rows of single datasets as another. */
bool results_compare(Results *results, const char *enhancer, const char *matcher, Arena *arena,
                     Error *error);

/* The first row that was run here, not imported: the best, once sorted. NULL if there is none. */
const Result *block_best_run(const Block *block);
