#include "eval/stats/means.h"

#include "core/escape.h"

#include <math.h>

static void add_point(OperatingPoint *mean, OperatingPoint part, int count) {
    mean->threshold = NAN;
    mean->false_matches += part.false_matches;
    mean->false_non_matches += part.false_non_matches;
    mean->fmr += part.fmr / count;
    mean->fnmr += part.fnmr / count;
}

static void add_rates(Rates *mean, const Rates *part, int count) {
    mean->genuine += part->genuine;
    mean->impostor += part->impostor;
    mean->eer += part->eer / count;
    add_point(&mean->at_eer, part->at_eer, count);
    add_point(&mean->fmr100, part->fmr100, count);
    add_point(&mean->fmr1000, part->fmr1000, count);
    add_point(&mean->zero_fmr, part->zero_fmr, count);
    add_point(&mean->zero_fnmr, part->zero_fnmr, count);
}

static void add_part(Result *mean, const Result *part) {
    add_rates(&mean->rates, &part->rates, mean->part_count);
    mean->fingers += part->fingers;
    mean->failed += part->failed;
    mean->left_out += part->left_out;
    mean->fmr100_unresolved |= part->fmr100_unresolved;
    mean->fmr1000_unresolved |= part->fmr1000_unresolved;
    mean->stale |= part->stale;
    mean->other_pairs |= part->other_pairs;
    if (part->state != INTERVAL_KNOWN)
        mean->state = part->state;
}

Result result_mean(const Result *const *parts, int count, Arena *arena) {
    Result mean = {.system = parts[0]->system,
                   .parts = arena_copy(arena, parts, sizeof(Result *) * (size_t)count),
                   .part_count = count};
    Estimate *estimates = NEW(arena, Estimate, count);
    for (int i = 0; i < count; i++) {
        add_part(&mean, parts[i]);
        estimates[i] = parts[i]->estimate;
    }
    if (mean.state == INTERVAL_KNOWN) {
        mean.estimate = estimate_mean(estimates, count);
        mean.interval = interval_of_eer(mean.estimate);
    }
    return mean;
}

/* A system's result on each dataset, or NULL. Also stands for the set of those datasets. */
typedef const Result **Coverage;

static Coverage *coverage_by_system(const Results *results, Arena *arena) {
    Coverage *coverages = NEW(arena, Coverage, results->system_count);
    for (int i = 0; i < results->system_count; i++)
        coverages[i] = NEW_ZEROED(arena, const Result *, results->dataset_count);
    for (int dataset = 0; dataset < results->dataset_count; dataset++)
        for (int i = 0; i < results->blocks[dataset].count && !results->blocks[dataset].repeats;
             i++) {
            const Result *row = &results->blocks[dataset].rows[i];
            coverages[row->system - results->systems][dataset] = row;
        }
    return coverages;
}

static int count_shared(Coverage a, Coverage b, int datasets) {
    int count = 0;
    for (int i = 0; i < datasets; i++)
        count += a[i] && b[i];
    return count;
}

/* How many rows the means over this set would draw on. */
static int rows_used(const Results *results, const Coverage *coverages, Coverage set) {
    int size = count_shared(set, set, results->dataset_count), rows = 0;
    for (int i = 0; i < results->system_count && size > 1; i++)
        rows += count_shared(set, coverages[i], results->dataset_count) == size ? size : 0;
    return rows;
}

/* Of the datasets that all systems share and those of each system, the set that uses most rows. */
static Coverage choose_datasets(const Results *results, const Coverage *coverages, Arena *arena) {
    Coverage best = NEW(arena, const Result *, results->dataset_count);
    for (int dataset = 0; dataset < results->dataset_count; dataset++) {
        const Block *block = &results->blocks[dataset];
        best[dataset] =
            block->count == results->system_count && !block->repeats ? block->rows : NULL;
    }
    int most = rows_used(results, coverages, best);
    for (int i = 0; i < results->system_count; i++) {
        int rows = rows_used(results, coverages, coverages[i]);
        if (rows > most) {
            most = rows;
            best = coverages[i];
        }
    }
    return most > 0 ? best : NULL;
}

/* The datasets in `wanted` (if NULL, all but repeats) that are not in `present`; "" if there are
 * none. */
static const char *missing_names(const Results *results, Coverage wanted, Coverage present,
                                 Arena *arena) {
    const char *names = "";
    for (int i = 0; i < results->dataset_count; i++)
        if ((wanted ? wanted[i] != NULL : !results->blocks[i].repeats) && !present[i])
            names = text_listed(names, results->blocks[i].dataset, arena);
    return names;
}

static void add_mean(Results *results, Block *means, int system, Coverage own, Coverage set,
                     Arena *arena) {
    const char *missing = missing_names(results, set, own, arena);
    if (*missing) {
        *APPEND(arena, results->notes, results->note_count) = arena_printf(
            arena, "%s has no mean: it lacks %s.", results->systems[system].label, missing);
        return;
    }
    const Result **parts = NEW(arena, const Result *, results->dataset_count);
    int count = 0;
    for (int i = 0; i < results->dataset_count; i++)
        if (set[i])
            parts[count++] = own[i];
    means->rows[means->count++] = result_mean(parts, count, arena);
}

static Block empty_means(const Results *results, Coverage set, Arena *arena) {
    int size = count_shared(set, set, results->dataset_count), synthetic = 0;
    for (int i = 0; i < results->dataset_count; i++)
        synthetic += set[i] && results->blocks[i].synthetic;
    const char *label = synthetic == size ? " (synthetic)" : synthetic ? " (some synthetic)" : "";
    return (Block){.dataset = "mean",
                   .title = arena_printf(arena, "Mean of %d datasets%s", size, label),
                   .synthetic = synthetic > 0,
                   .rows = NEW(arena, Result, results->system_count)};
}

static void note_repeats(Results *results, Arena *arena) {
    for (const Block *block = results->blocks; block < results->blocks + results->dataset_count;
         block++)
        if (block->repeats)
            *APPEND(arena, results->notes, results->note_count) =
                arena_printf(arena, "%s is in no mean: it repeats images of %s.", block->dataset,
                             block->repeats);
}

void results_add_means(Results *results, Arena *arena) {
    note_repeats(results, arena);
    const Coverage *coverages = coverage_by_system(results, arena);
    Coverage set = choose_datasets(results, coverages, arena);
    if (!set)
        return;
    const char *unused = missing_names(results, NULL, set, arena);
    if (*unused)
        *APPEND(arena, results->notes, results->note_count) =
            arena_printf(arena, "The means leave out %s, which some methods lack.", unused);
    Block *means = &results->blocks[results->block_count++];
    *means = empty_means(results, set, arena);
    for (int i = 0; i < results->system_count; i++)
        add_mean(results, means, i, coverages[i], set, arena);
    results->means = means;
}
