#include "cli/selection.h"

#include "core/escape.h"
#include "eval/stats/select.h"

const Option dataset_filter_option = {.name = "dataset",
                                      .value = "NAME",
                                      .repeats = true,
                                      .help = "only this dataset, or a pattern such as 'fvc*'"};

const Option enhancer_filter_option = {
    .name = "enhancer",
    .value = "SPEC",
    .repeats = true,
    .help = "only this enhancer, sweep or NAME of your own, or a pattern such as 'facet*'"};

const Option matcher_filter_option = {
    .name = "matcher", .value = "NAME", .repeats = true, .help = "only this matcher"};

const Option baseline_option = {
    .name = "baseline",
    .value = "SPEC",
    .help = "compare each method with this enhancer or NAME, under the same matcher if it has it"};

const Option baseline_matcher_option = {
    .name = "baseline-matcher",
    .value = "NAME",
    .help = "compare each method with the baseline under this matcher"};

static Filter filter_of(const Arguments *arguments, const Option *option, Arena *arena) {
    Filter filter = {0};
    for (int i = 0; i < option_count(arguments, option); i++)
        *APPEND(arena, filter.names, filter.count) = option_at(arguments, option, i);
    return filter;
}

static const char *baseline_of(const Arguments *arguments, Arena *arena) {
    const char *text = option_text(arguments, &baseline_option);
    return text ? enhancer_stored_name(text, arena) : NULL;
}

bool selected_experiments(const Arguments *arguments, Db *db, Arena *arena,
                          Experiment **experiments, int *count, Error *error) {
    Selection selection = {filter_of(arguments, &dataset_filter_option, arena),
                           filter_of(arguments, &enhancer_filter_option, arena),
                           filter_of(arguments, &matcher_filter_option, arena),
                           baseline_of(arguments, arena),
                           option_text(arguments, &baseline_matcher_option)};
    return experiments_select(db, &selection, arena, experiments, count, error);
}

bool selected_results(const Arguments *arguments, Db *db, Arena *arena, Results *results,
                      Error *error) {
    const char *baseline = baseline_of(arguments, arena);
    const char *matcher = option_text(arguments, &baseline_matcher_option);
    if (matcher && !baseline)
        return MISUSE(error, "--baseline-matcher needs --baseline");
    Experiment *experiments;
    int count;
    return selected_experiments(arguments, db, arena, &experiments, &count, error) &&
           results_load(db, experiments, count, arena, results, error) &&
           (!baseline || results_compare(results, baseline, matcher, arena, error));
}

void print_notes(const Results *results, Arena *arena) {
    for (int i = 0; i < results->note_count; i++)
        fprintf(stderr, "%s\n", escape_terminal(results->notes[i], arena));
}

bool open_for_reading(const Arguments *arguments, Db **db, Error *error) {
    return option_apply_threads(arguments, error) &&
           db_open(option_text(arguments, &db_option), DB_READ, db, error);
}
