#include "eval/exchange/export.h"
#include "cli/selection.h"
#include "core/escape.h"

static const Option format_option = {
    .name = "format", .value = "FORMAT", .initial = "csv", .help = "csv, pyeer or bob"};
static const Option output_option = {.name = "output",
                                     .letter = 'o',
                                     .value = "PATH",
                                     .required = true,
                                     .help = "the file or folder to write"};

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    int format, count;
    Experiment *experiments;
    Exported exported;
    Db *db = NULL;
    bool ok = option_choice(arguments, &format_option, SCORE_FORMAT_NAMES, &format, error) &&
              open_for_reading(arguments, &db, error) &&
              selected_experiments(arguments, db, arena, &experiments, &count, error) &&
              scores_export(db, experiments, count, (ScoreFormat)format,
                            option_text(arguments, &output_option), arena, &exported, error);
    db_close(db);
    for (int i = 0; ok && i < exported.count; i++)
        fprintf(stderr, "Wrote %s\n", escape_terminal(exported.paths[i], arena));
    return ok;
}

const Command export_command = {
    .name = "export",
    .summary = "write scores as CSV, or for pyeer or bob.measure",
    .details = "One experiment goes into the file PATH; for pyeer, PATH is a folder that gets "
               "genuine.txt and impostor.txt. Several experiments go into the folder PATH, as "
               "ENHANCER/MATCHER/DATASET.csv and so on; or, if PATH ends in .csv, into that one "
               "file with columns for the dataset, enhancer and matcher.",
    .example = "ridgebench export -o scores.csv\n"
               "ridgebench export --dataset db1 --enhancer flow --format pyeer -o flow-scores",
    .options = {&db_option, &format_option, &output_option, FILTER_OPTIONS},
    .run = run,
};
