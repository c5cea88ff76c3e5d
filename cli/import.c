#include "eval/exchange/import.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "core/escape.h"
#include "core/numeric.h"
#include "core/version.h"
#include "db/import.h"
#include "match/matcher.h"

#include <inttypes.h>

static const Option name_option = {.name = "name",
                                   .value = "NAME",
                                   .required = true,
                                   .help =
                                       "what tables call these scores, in place of an enhancer"};
static const Option dataset_option = {
    .name = "dataset",
    .value = "NAME",
    .help = "the dataset that they belong to (default: each file's name, without its extension)"};
static const Option matcher_option = {.name = "matcher",
                                      .value = "NAME",
                                      .initial = "imported",
                                      .help = "what tables call the matcher that made them"};
static const Option distance_option = {
    .name = "distance", .help = "lower means more alike; the scores are stored negated"};
static const Option format_option = {
    .name = "format", .value = "FORMAT", .help = "csv, pyeer or bob (default: by content)"};

/* Under a built-in matcher's name, imported scores would hide our own. */
static bool check_matcher(const char *name, Error *error) {
    const Matcher *matcher;
    return !matcher_find(name, &matcher, error) ||
           MISUSE(error, "--matcher %s is built in; give imported scores another name", name);
}

static bool read_sets(const Arguments *arguments, Arena *arena, ScoreSet **sets, int *count,
                      Error *error) {
    const char **paths = NEW(arena, const char *, operand_count(arguments));
    for (int i = 0; i < operand_count(arguments); i++)
        paths[i] = operand_at(arguments, i);
    int format = SCORES_BY_CONTENT;
    if (!option_choice(arguments, &format_option, SCORE_FORMAT_NAMES, &format, error))
        return false;
    ScoreFiles files = {paths, operand_count(arguments), (ScoreFormat)format,
                        option_text(arguments, &dataset_option),
                        option_count(arguments, &distance_option) > 0};
    return score_files_read(&files, arena, sets, count, error);
}

static bool store(const Arguments *arguments, const ScoreSet *set, Db *db, Arena *arena,
                  Error *error) {
    Import import = {.dataset = set->dataset,
                     .name = option_text(arguments, &name_option),
                     .matcher = option_text(arguments, &matcher_option),
                     .files = set->files,
                     .command = arguments_quoted(arguments, arena),
                     .build = version_build(),
                     .images = set->images,
                     .image_count = set->image_count,
                     .scores = set->scores};
    return db_import(db, &import, arena, error);
}

static void describe(const ScoreSet *set, Arena *arena) {
    int64_t genuine = 0;
    for (int64_t i = 0; i < set->scores.count; i++)
        genuine += set->scores.genuine[i];
    int fingers = 0;
    for (int i = 0; i < set->image_count; i++)
        fingers = max_int(fingers, set->images[i].finger + 1);
    fprintf(stderr, "%s: imported %" PRId64 " genuine and %" PRId64 " impostor scores",
            escape_terminal(set->dataset, arena), genuine, set->scores.count - genuine);
    if (fingers > 0)
        fprintf(stderr, " of %d fingers\n", fingers);
    else
        fprintf(stderr, "; %s, so they get no interval\n",
                set->image_count ? "their names and labels do not tell the fingers"
                                 : "they have no finger names");
    if (set->self_comparisons)
        fprintf(stderr, "  left out %" PRId64 " comparisons of an image with itself\n",
                set->self_comparisons);
    if (set->repeats)
        fprintf(stderr, "  left out %" PRId64 " pairs that repeat others the other way round\n",
                set->repeats);
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    ScoreSet *sets;
    int count = 0;
    Db *db = NULL;
    bool ok = check_matcher(option_text(arguments, &matcher_option), error) &&
              read_sets(arguments, arena, &sets, &count, error) &&
              open_for_writing(option_text(arguments, &db_option), &db, error);
    for (int i = 0; ok && i < count; i++)
        ok = store(arguments, &sets[i], db, arena, error);
    ok = ok && db_commit(db, error);
    db_close(db);
    for (int i = 0; ok && i < count; i++)
        describe(&sets[i], arena);
    return ok;
}

const Command import_command = {
    .name = "import",
    .operands = "FILE...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "store another system's scores, to stand in tables and plots",
    .details = "A FILE is a CSV with the columns probe, gallery, genuine (1 or 0) and score, or "
               "has bob.measure's lines of a label (1 or -1) and a score. Each is one dataset. "
               "pyeer's scores are two files, genuine then impostor.\n\n"
               "Scores that name their images get an interval. They are paired with other results "
               "on the same dataset if they have the same pairs, whatever the extensions. Either "
               "every file is stored or none is.",
    .example = "ridgebench import nbis/*.csv --name nbis\n"
               "ridgebench import genuine.txt impostor.txt --name mine --dataset db1 --distance",
    .options = {&db_option, &name_option, &dataset_option, &matcher_option, &distance_option,
                &format_option},
    .run = run,
};
