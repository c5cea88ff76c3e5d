#include "eval/stats/results.h"

#include "core/escape.h"
#include "core/numeric.h"
#include "eval/run/stale.h"
#include "eval/stats/means.h"
#include "eval/stats/repeats.h"
#include "eval/stats/stored.h"

#include <stdlib.h>
#include <string.h>

/* Larger experiments are loaded one at a time, and the threads share their replicates instead. */
enum { MOST_SCORES_SIDE_BY_SIDE = 200000 };

static bool is_imported(const Experiment *experiment) {
    return experiment->origin == ORIGIN_IMPORTED;
}

static const System *system_for(Results *results, const Experiment *experiment) {
    for (int i = 0; i < results->system_count; i++)
        if (strcmp(results->systems[i].enhancer, experiment->enhancer) == 0 &&
            strcmp(results->systems[i].matcher, experiment->matcher) == 0)
            return &results->systems[i];
    System *system = &results->systems[results->system_count++];
    *system = (System){experiment->enhancer, experiment->matcher, experiment->enhancer};
    return system;
}

static void label_systems(Results *results, Result *const *rows, int count, Arena *arena) {
    bool several = false;
    const char *matcher = NULL;
    for (int i = 0; i < count; i++)
        if (!is_imported(rows[i]->experiment)) {
            several |= matcher && strcmp(matcher, rows[i]->system->matcher) != 0;
            matcher = rows[i]->system->matcher;
        }
    for (int i = 0; i < count; i++) {
        System *system = &results->systems[rows[i]->system - results->systems];
        bool ambiguous = several && !is_imported(rows[i]->experiment);
        for (const System *other = results->systems;
             other < results->systems + results->system_count; other++)
            ambiguous |= other != system && strcmp(other->enhancer, system->enhancer) == 0;
        if (ambiguous)
            system->label = arena_printf(arena, "%s / %s", system->enhancer, system->matcher);
    }
}

/* The dataset's most recent run; NULL if all its scores are imported. */
static const Experiment *latest_run(const Experiment *experiments, int count, const char *dataset) {
    const Experiment *latest = NULL;
    for (const Experiment *each = experiments; each < experiments + count; each++)
        if (!is_imported(each) && strcmp(each->dataset, dataset) == 0 &&
            (!latest || each->recency > latest->recency))
            latest = each;
    return latest;
}

static void note_set_aside(Results *results, const char *dataset, const char *names, Arena *arena) {
    *APPEND(arena, results->notes, results->note_count) =
        arena_printf(arena,
                     "Not shown for %s: %s, as the images, scale, pairs or extractor differ from "
                     "those of the latest run. Run them again to compare them.",
                     dataset, names);
}

static Block gather_block(Results *results, const Experiment *experiments, int count,
                          Arena *arena) {
    const char *dataset = experiments->dataset, *set_aside = "";
    const Experiment *latest = latest_run(experiments, count, dataset);
    Block block = {.dataset = dataset};
    for (const Experiment *each = experiments; each < experiments + count; each++) {
        if (strcmp(each->dataset, dataset) != 0)
            continue;
        if (is_imported(each) || each->conditions == latest->conditions)
            *APPEND(arena, block.rows, block.count) =
                (Result){.system = system_for(results, each), .experiment = each};
        else
            set_aside = text_listed(
                set_aside, arena_printf(arena, "%s / %s", each->enhancer, each->matcher), arena);
    }
    if (*set_aside)
        note_set_aside(results, dataset, set_aside, arena);
    return block;
}

static void gather_blocks(Results *results, const Experiment *experiments, int count,
                          Arena *arena) {
    *results =
        (Results){.blocks = NEW(arena, Block, count + 1), .systems = NEW(arena, System, count)};
    for (int i = 0; i < count; i++)
        if (!results_block(results, experiments[i].dataset)) {
            Block block = gather_block(results, &experiments[i], count - i, arena);
            results->blocks[results->block_count++] = block;
        }
    results->dataset_count = results->block_count;
}

static void measure(Result *row, const StoredRanking *stored, Replicates *replicates,
                    Arena *scratch) {
    row->rates = rates_of_ranking(&stored->ranking);
    row->fingers = stored->fingers;
    row->failed = row->experiment->failed;
    row->left_out = row->experiment->left_out;
    row->fmr100_unresolved = row->rates.impostor < 100;
    row->fmr1000_unresolved = row->rates.impostor < 1000;
    row->stale = !is_imported(row->experiment) && experiment_is_stale(row->experiment);
    row->synthetic = row->experiment->synthetic || stored->synthetic;
    row->pairs = stored->pairs;
    row->state = stored->fingers == 0                          ? INTERVAL_NO_FINGER_NAMES
                 : stored->fingers_with_mates < FEWEST_FINGERS ? INTERVAL_TOO_FEW_FINGERS
                                                               : INTERVAL_KNOWN;
    if (row->state != INTERVAL_KNOWN)
        return;
    bootstrap_eers(&stored->ranking, stored->fingers, scratch, replicates);
    row->replicates = replicates;
    row->estimate = estimate_eer(&row->rates, replicates, stored->fingers_with_mates);
    row->interval = interval_of_eer(row->estimate);
}

static bool all_small(Result *const *rows, int count) {
    for (int i = 0; i < count; i++)
        if (rows[i]->experiment->genuine + rows[i]->experiment->impostor > MOST_SCORES_SIDE_BY_SIDE)
            return false;
    return true;
}

static bool measure_all(Db *db, Result *const *rows, int count, Arena *arena, Error *error) {
    Replicates *replicates = NEW(arena, Replicates, count);
    bool ok = true;
#pragma omp parallel if (count > 1 && all_small(rows, count))
    {
        Arena scratch = {0};
        ArenaMark empty = arena_mark(&scratch);
#pragma omp for schedule(dynamic)
        for (int i = 0; i < count; i++) {
            StoredRanking stored;
            Error own;
            if (ranking_load(db, rows[i]->experiment, &scratch, &stored, &own))
                measure(rows[i], &stored, &replicates[i], &scratch);
            else {
#pragma omp critical(results_error)
                ok = FAIL(error, "%s", own.message);
            }
            arena_release(&scratch, empty);
        }
        arena_free(&scratch);
    }
    return ok;
}

/* The pairs of our own runs; failing that, those that most of the imported rows have. */
static Hash usual_pairs(const Block *block) {
    Hash usual = 0;
    for (int i = 0, most = 0; i < block->count; i++) {
        if (!is_imported(block->rows[i].experiment))
            return block->rows[i].pairs;
        int sharing = 0;
        for (int j = 0; j < block->count; j++)
            sharing += block->rows[i].pairs && block->rows[j].pairs == block->rows[i].pairs;
        if (sharing > most) {
            most = sharing;
            usual = block->rows[i].pairs;
        }
    }
    return usual;
}

static int best_first(const void *a, const void *b) {
    const Result *first = a, *second = b;
    const Rates *x = &first->rates, *y = &second->rates;
    const double gaps[] = {x->eer - y->eer, x->fmr100.fnmr - y->fmr100.fnmr,
                           x->fmr1000.fnmr - y->fmr1000.fnmr, x->zero_fmr.fnmr - y->zero_fmr.fnmr};
    for (int i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i] != 0)
            return gaps[i] < 0 ? -1 : 1;
    return (int)(first->system - second->system);
}

static void sort_block(const Block *block) {
    qsort(block->rows, (size_t)block->count, sizeof(Result), best_first);
}

static void finish_dataset(Block *block, Arena *arena) {
    sort_block(block);
    Hash usual = usual_pairs(block);
    for (Result *row = block->rows; row < block->rows + block->count; row++) {
        row->other_pairs = block->count > 1 && (!row->pairs || row->pairs != usual);
        row->parts = NEW(arena, const Result *, 1);
        row->parts[row->part_count++] = row;
        block->synthetic |= row->synthetic;
    }
    block->title =
        arena_printf(arena, "%s%s", block->dataset, block->synthetic ? " (synthetic)" : "");
}

bool results_load(Db *db, const Experiment *experiments, int count, Arena *arena, Results *results,
                  Error *error) {
    gather_blocks(results, experiments, count, arena);
    Result **rows = NEW(arena, Result *, count);
    int row_count = 0;
    for (int block = 0; block < results->block_count; block++)
        for (int i = 0; i < results->blocks[block].count; i++)
            rows[row_count++] = &results->blocks[block].rows[i];
    label_systems(results, rows, row_count, arena);
    if (!measure_all(db, rows, row_count, arena, error) ||
        !results_find_repeats(db, results, arena, error))
        return false;
    for (int block = 0; block < results->block_count; block++)
        finish_dataset(&results->blocks[block], arena);
    results_add_means(results, arena);
    if (results->means)
        sort_block(results->means);
    return true;
}

const Block *results_block(const Results *results, const char *dataset) {
    for (int i = 0; i < results->block_count; i++)
        if (strcmp(results->blocks[i].dataset, dataset) == 0)
            return &results->blocks[i];
    return NULL;
}

const Result *block_find(const Block *block, const char *enhancer, const char *matcher) {
    for (const Result *row = block->rows; row < block->rows + block->count; row++)
        if (strcmp(row->system->enhancer, enhancer) == 0 &&
            (!matcher || strcmp(row->system->matcher, matcher) == 0))
            return row;
    return NULL;
}

const char *interval_state_name(IntervalState state) {
    static const char *const names[] = {"bootstrap", "no finger names", "too few fingers"};
    return names[state];
}

const Result *block_best_run(const Block *block) {
    for (int i = 0; i < block->count; i++)
        if (!is_imported(block->rows[i].experiment))
            return &block->rows[i];
    return NULL;
}
