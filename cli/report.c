#include "eval/report/report.h"
#include "cli/selection.h"
#include "core/escape.h"

#include <string.h>

static const Option output_option = {
    .name = "output", .letter = 'o', .value = "FILE.html", .required = true, .help = "the page"};

static const Option no_prints_option = {
    .name = "no-prints",
    .help = "leave out all pictures of prints and minutiae, which are personal data"};

static const Option title_option = {.name = "title",
                                    .value = "TEXT",
                                    .initial = "Fingerprint enhancement compared",
                                    .help = "the page's heading"};

/* So that a slip cannot replace the database or an image with the page. */
static bool check_name(const char *path, Error *error) {
    const char *extension = path_extension(path);
    return strcasecmp(extension, "html") == 0 || strcasecmp(extension, "htm") == 0 ||
           strcmp(path, "/dev/stdout") == 0 ||
           MISUSE(error, "%s: the report's name must end in .html", path);
}

static void print_gap(const char *gap, Arena *arena) {
    if (gap)
        fprintf(stderr, "%s\n", escape_terminal(gap, arena));
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    const char *path = option_text(arguments, &output_option);
    Report report = {.title = option_text(arguments, &title_option),
                     .command = arguments_quoted(arguments, arena),
                     .prints = option_count(arguments, &no_prints_option) == 0};
    Results results;
    ReportGaps gaps = {0};
    Db *db = NULL;
    bool ok = check_name(path, error) && open_for_reading(arguments, &db, error) &&
              selected_results(arguments, db, arena, &results, error) &&
              report_write(db, &results, &report, path, arena, &gaps, error);
    db_close(db);
    print_gap(gaps.plots, arena);
    print_gap(gaps.prints, arena);
    return ok;
}

const Command report_command = {
    .name = "report",
    .summary = "write the results as one self-contained HTML page",
    .details = "The page has the ranking with verdicts, curves, times, failures, the same prints "
               "under each method, the hardest pairs with their minutiae, and the commands that "
               "repeat the run. Without --baseline, each method is compared with the best. Plots "
               "need gnuplot, and prints need the images where the run found them; what is missing "
               "is left out, and the page says so.",
    .example = "ridgebench report -o report.html\n"
               "ridgebench report -o public.html --baseline hong --no-prints",
    .options = {&output_option, &db_option, &no_prints_option, &title_option, BASELINE_OPTIONS,
                FILTER_OPTIONS, &threads_option},
    .run = run,
};
