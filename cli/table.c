#include "eval/table/table.h"
#include "cli/selection.h"

static const Option format_option = {.name = "format",
                                     .value = "FORMAT",
                                     .initial = "text",
                                     .help = "text, csv, json, markdown or latex"};
static const Option means_option = {.name = "means", .help = "only the means over datasets"};
static const Option thresholds_option = {
    .name = "thresholds", .help = "the score at which each rate is reached, in place of the rate"};

static bool read_style(const Arguments *arguments, TableStyle *style, Error *error) {
    static const char *const formats[] = {"text", "csv", "json", "markdown", "latex", NULL};
    int format = GRID_TEXT;
    bool ok = option_choice(arguments, &format_option, formats, &format, error);
    *style = (TableStyle){.format = (GridFormat)format,
                          .rows = option_count(arguments, &means_option) ? MEAN_ROWS : ALL_ROWS,
                          .thresholds = option_count(arguments, &thresholds_option) > 0};
    if (ok && style->thresholds && style->rows == MEAN_ROWS)
        return MISUSE(error, "thresholds have no mean, as each dataset has its own scores");
    if (ok && style->thresholds && option_text(arguments, &baseline_option))
        return MISUSE(error, "--thresholds shows no differences; leave out it or --baseline");
    return ok;
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    TableStyle style;
    Results results;
    Db *db = NULL;
    bool ok = read_style(arguments, &style, error) && open_for_reading(arguments, &db, error) &&
              selected_results(arguments, db, arena, &results, error);
    db_close(db);
    if (!ok)
        return false;
    table_write(&results, style, arena, stdout);
    if (style.format == GRID_CSV || style.format == GRID_JSON)
        print_notes(&results, arena);
    return true;
}

const Command table_command = {
    .name = "table",
    .summary = "print error rates with their intervals, best first",
    .details = "The EER follows FVC's rule, and its 95% interval comes from a bootstrap over "
               "fingers. FMR100, FMR1000 and ZeroFMR are the lowest FNMR with an FMR of at most "
               "1%, 0.1% and 0; ZeroFNMR is the lowest FMR with no false non-match. Several "
               "datasets also get a mean.\n\n"
               "With --baseline, each method gets its difference from the baseline on the same "
               "fingers, and a verdict that is corrected for the number of comparisons: better, "
               "worse or unresolved.",
    .example = "ridgebench table --baseline hong\n"
               "ridgebench table --dataset 'fvc*' --means --format latex > table.tex",
    .options = {&db_option, &format_option, BASELINE_OPTIONS, FILTER_OPTIONS, &means_option,
                &thresholds_option, &threads_option},
    .run = run,
};
