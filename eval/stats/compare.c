/* Paired differences between results, and their comparison with a baseline. */
#include "eval/stats/results.h"

#include <string.h>

static bool share_conditions(const Experiment *a, const Experiment *b) {
    if (a->origin == ORIGIN_IMPORTED || b->origin == ORIGIN_IMPORTED)
        return strcmp(a->dataset, b->dataset) == 0;
    return a->conditions == b->conditions &&
           (strcmp(a->matcher, b->matcher) != 0 || a->matcher_version == b->matcher_version);
}

bool result_difference(const Result *a, const Result *b, Arena *arena, Difference *difference) {
    if (a->state != INTERVAL_KNOWN || b->state != INTERVAL_KNOWN || a->part_count != b->part_count)
        return false;
    Estimate *parts = NEW(arena, Estimate, a->part_count);
    for (int i = 0; i < a->part_count; i++) {
        const Result *x = a->parts[i], *y = b->parts[i];
        if (x->pairs != y->pairs || !share_conditions(x->experiment, y->experiment))
            return false;
        parts[i] = estimate_difference(x->estimate, y->estimate, x->replicates, y->replicates);
    }
    *difference = difference_of(estimate_mean(parts, a->part_count));
    if (a->rates.eer == 0 && b->rates.eer == 0) /* either could be anywhere below its bound */
        difference->interval = (Interval){-b->interval.high, a->interval.high};
    return true;
}

/* The baseline with this matcher if there is one, else the first. */
static const System *find_baseline(const Results *results, const char *enhancer,
                                   const char *matcher) {
    const System *found = NULL;
    for (const System *each = results->systems; each < results->systems + results->system_count;
         each++)
        if (strcmp(each->enhancer, enhancer) == 0 &&
            (!found || (matcher && strcmp(each->matcher, matcher) == 0)))
            found = each;
    return found;
}

static void compare_blocks(const Results *results, int from, int to, const char *enhancer,
                           const char *matcher, Arena *arena) {
    Difference **family = NULL;
    int count = 0;
    for (const Block *block = &results->blocks[from]; block < &results->blocks[to]; block++)
        for (Result *row = block->rows; row < block->rows + block->count; row++) {
            const System *baseline =
                find_baseline(results, enhancer, matcher ? matcher : row->system->matcher);
            row->baseline = block_find(block, enhancer, baseline->matcher);
            row->paired = row->baseline && row->baseline != row &&
                          result_difference(row, row->baseline, arena, &row->difference);
            if (row->paired)
                *APPEND(arena, family, count) = &row->difference;
        }
    differences_correct(family, count);
}

static bool fail_without_baseline(const Results *results, const char *enhancer, const char *matcher,
                                  Error *error) {
    error_set(error, true,
              "no result for the baseline '%s'%s%s can be compared; there are:", enhancer,
              matcher ? " with " : "", matcher ? matcher : "");
    for (int i = 0; i < results->system_count; i++)
        error_set(error, true, "%s%s %s", error->message, i ? "," : "", results->systems[i].label);
    for (int i = 0; i < results->note_count; i++)
        error_set(error, true, "%s\n%s", error->message, results->notes[i]);
    return false;
}

bool results_compare(Results *results, const char *enhancer, const char *matcher, Arena *arena,
                     Error *error) {
    const System *baseline = find_baseline(results, enhancer, matcher);
    if (!baseline || (matcher && strcmp(baseline->matcher, matcher) != 0))
        return fail_without_baseline(results, enhancer, matcher, error);
    compare_blocks(results, 0, results->dataset_count, enhancer, matcher, arena);
    compare_blocks(results, results->dataset_count, results->block_count, enhancer, matcher, arena);
    results->compared = true;
    return true;
}
