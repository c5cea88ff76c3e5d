#include "eval/reproduce/reproduce.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "core/version.h"

static const Option data_option = {
    .name = "data",
    .value = "DIR",
    .initial = "data",
    .help = "the folder that holds the public sets, such as fvc2000-db1-b and fvs-168"};

static const Option output_option = {.name = "output",
                                     .letter = 'o',
                                     .value = "DIR",
                                     .required = true,
                                     .help = "the folder for the tables and figures"};

static const Option keep_option = {
    .name = "db",
    .value = "FILE",
    .help = "keep the scores in this database, and reuse those that it has"};

static bool reproduce(const Arguments *arguments, Db *db, const Sets *sets, Arena *arena,
                      Error *error) {
    RunRequest request = {.command = arguments_quoted(arguments, arena),
                          .build = version_build(),
                          .observer = progress_begin(arena)};
    request.observer.note = NULL; /* the first table says what was read */
    Study study;
    bool ok = study_run(db, sets, request, arena, &study, error);
    progress_end(&request.observer);
    return ok &&
           reproduction_write(&study, option_text(arguments, &output_option), stdout, arena, error);
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    const char *folder = option_text(arguments, &output_option);
    const char *kept = option_text(arguments, &keep_option);
    /* Scores that nobody asked to keep stay only so that an interrupted run can continue. */
    const char *unfinished = arena_printf(arena, "%s/.unfinished", folder);
    Sets sets;
    Db *db = NULL;
    bool ok = option_apply_threads(arguments, error) &&
              sets_find(option_text(arguments, &data_option), arena, &sets, error) &&
              folder_make(kept ? folder : unfinished, arena, error) &&
              open_for_writing(kept ? kept : arena_printf(arena, "%s/scores.db", unfinished), &db,
                               error) &&
              reproduce(arguments, db, &sets, arena, error);
    db_close(db);
    if (ok && !kept)
        folder_remove(unfinished);
    return ok;
}

const Command reproduce_command = {
    .name = "reproduce",
    .summary = "remake the two papers' tables and figures, and test their claims",
    .details =
        "Runs the papers' methods with tico, at the images' own resolution, on whichever "
        "public sets are present, and names those that are missing. It prints the tables "
        "beside the published figures with a verdict on each claim, and writes them, the ROC "
        "curve and the picture panels into the output folder.\n\n"
        "The free sets come from scripts/fetch-data.sh in the sources. FVC2000 DB1 set A is "
        "used if it is in the data folder as fvc2000-db1-a.",
    .example = "ridgebench reproduce --data data -o results",
    .options = {&data_option, &output_option, &keep_option, &threads_option},
    .run = run,
};
