#include "cli/closing.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "core/version.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHARDS = 10000, MOST_SECONDS = 86400 };

static const Option enhancer_option = {
    .name = "enhancer",
    .value = "SPEC",
    .repeats = true,
    .help = "a built-in method, as name[:key=value,...], where a value may be a range such as 0..4 "
            "(default: all that 'ridgebench list' shows)"};
static const Option enhanced_option = {
    .name = "enhanced",
    .value = "NAME=DIR",
    .repeats = true,
    .help =
        "your method, as a folder of its outputs under the images' names; with several datasets, "
        "in a subfolder for each"};
static const Option command_option = {
    .name = "command",
    .value = "NAME=CMD",
    .repeats = true,
    .help = "your method, as a command that reads the PNG {in} and writes the image {out}"};
static const Option matcher_option = {.name = "matcher",
                                      .value = "NAME",
                                      .initial = DEFAULT_MATCHER,
                                      .repeats = true,
                                      .help = "a matcher; 'ridgebench list' shows them"};
static const Option pairs_option = {
    .name = "pairs",
    .value = "all|fvc",
    .initial = "all",
    .help = "every pair of images, or FVC's protocol: impostors between first impressions only"};
static const Option impostors_option = {
    .name = "max-impostors",
    .value = "N",
    .initial = "1000000",
    .help = "past this many impostor pairs in a dataset, take a seeded sample"};
static const Option shard_option = {
    .name = "shard",
    .value = "I/N",
    .help = "do only the I-th of N parts, counting from 1, for 'ridgebench merge' to join"};
static const Option skip_option = {
    .name = "skip-unreadable",
    .help = "leave out images that cannot be read, instead of stopping; the table says so"};
static const Option timeout_option = {.name = "timeout",
                                      .value = "SECONDS",
                                      .initial = "60",
                                      .help = "the time limit of a --command, for one image"};
static const Option redo_option = {.name = "redo",
                                   .help = "run each --command again on every image"};
static const Option trust_option = {
    .name = "trust",
    .help =
        "reuse a --command's results without first checking one image, as a random method needs"};

typedef struct {
    Contender *items;
    int count;
} Contenders;

static bool add_built_in(const char *text, Arena *arena, Contenders *all, Error *error) {
    EnhancerSpec *specs;
    int count;
    if (!enhancer_parse_sweep(text, arena, &specs, &count, error))
        return false;
    for (int i = 0; i < count; i++)
        *APPEND(arena, all->items, all->count) = (Contender){.spec = specs[i]};
    return true;
}

static bool add_users(const Arguments *arguments, const Option *option, Origin origin, Arena *arena,
                      Contenders *all, Error *error) {
    for (int i = 0; i < option_count(arguments, option); i++) {
        const char *text = option_at(arguments, option, i), *equals = strchr(text, '=');
        if (!equals || equals == text || !equals[1])
            return MISUSE(error, "--%s takes %s, not '%s'", option->name, option->value, text);
        const char *source = equals + 1, *home = getenv("HOME");
        /* Shells leave a ~ that follows the = of such a word as it is. */
        if (home && strncmp(source, "~/", 2) == 0 && origin == ORIGIN_FOLDER)
            source = arena_printf(arena, "%s%s", home, source + 1);
        *APPEND(arena, all->items, all->count) = (Contender){
            origin, .name = arena_printf(arena, "%.*s", (int)(equals - text), text), source};
    }
    return true;
}

static bool read_contenders(const Arguments *arguments, Arena *arena, RunRequest *request,
                            Error *error) {
    Contenders all = {0};
    int given = option_count(arguments, &enhancer_option);
    for (int i = 0; i < (given ? given : enhancer_count()); i++)
        if (!add_built_in(given ? option_at(arguments, &enhancer_option, i)
                                : enhancer_at(i)->method.name,
                          arena, &all, error))
            return false;
    bool ok = add_users(arguments, &enhanced_option, ORIGIN_FOLDER, arena, &all, error) &&
              add_users(arguments, &command_option, ORIGIN_COMMAND, arena, &all, error);
    request->contenders = all.items;
    request->contender_count = all.count;
    return ok;
}

static bool read_matchers(const Arguments *arguments, Arena *arena, RunRequest *request,
                          Error *error) {
    int given = option_count(arguments, &matcher_option);
    request->matcher_count = given ? given : 1;
    const Matcher **matchers = NEW(arena, const Matcher *, request->matcher_count);
    request->matchers = matchers;
    for (int i = 0; i < request->matcher_count; i++)
        if (!matcher_find(given ? option_at(arguments, &matcher_option, i) : matcher_option.initial,
                          &matchers[i], error))
            return false;
    return true;
}

static bool read_shard(const Arguments *arguments, RunRequest *request, Error *error) {
    const char *text = option_text(arguments, &shard_option);
    if (!text)
        return true;
    char *end;
    long shard = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > count || count > MOST_SHARDS)
        return MISUSE(error, "--shard takes I/N, with I from 1 to N and N up to %d, not '%s'",
                      MOST_SHARDS, text);
    request->shard = (int)shard;
    request->shard_count = (int)count;
    return true;
}

static bool read_settings(const Arguments *arguments, RunRequest *request, Error *error) {
    static const char *const protocols[] = {[PAIRS_ALL] = "all", [PAIRS_FVC] = "fvc", NULL};
    int protocol = PAIRS_ALL;
    int64_t seconds = 0;
    bool ok = option_choice(arguments, &pairs_option, protocols, &protocol, error) &&
              option_whole(arguments, &impostors_option, 1, INT64_C(1000000000000),
                           &request->most_impostors, error) &&
              option_whole(arguments, &timeout_option, 1, MOST_SECONDS, &seconds, error) &&
              option_dpi(arguments, &request->dpi, error) && read_shard(arguments, request, error);
    request->protocol = (Protocol)protocol;
    request->command_seconds = (int)seconds;
    request->skip_unreadable = option_count(arguments, &skip_option) > 0;
    request->trust_commands = option_count(arguments, &trust_option) > 0;
    request->redo_commands = option_count(arguments, &redo_option) > 0;
    return ok;
}

static bool read_datasets(const Arguments *arguments, Arena *arena, RunRequest *request,
                          Error *error) {
    request->dataset_count = operand_count(arguments);
    Dataset *datasets = NEW(arena, Dataset, request->dataset_count);
    request->datasets = datasets;
    for (int i = 0; i < request->dataset_count; i++)
        if (!dataset_open(operand_at(arguments, i), arena, &datasets[i], error))
            return false;
    return true;
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    RunRequest request = {.command = arguments_quoted(arguments, arena), .build = version_build()};
    Db *db;
    if (!option_apply_threads(arguments, error) || !read_settings(arguments, &request, error) ||
        !read_contenders(arguments, arena, &request, error) ||
        !read_matchers(arguments, arena, &request, error) ||
        !read_datasets(arguments, arena, &request, error) ||
        !open_for_writing(option_text(arguments, &db_option), &db, error))
        return false;
    Experiment *experiments;
    int count;
    request.observer = progress_begin(arena);
    bool ok = run_experiments(db, &request, arena, &experiments, &count, error);
    progress_end(&request.observer);
    if (ok && request.shard_count)
        fprintf(stderr, "Shard %d/%d is finished; 'ridgebench merge' joins it with the others.\n",
                request.shard, request.shard_count);
    else if (ok)
        ok = print_closing(db, experiments, count, arena, error);
    db_close(db);
    return ok;
}

const Command run_command = {
    .name = "run",
    .operands = "DATASET...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "enhance and match whole datasets, and print their error rates",
    .details = "A DATASET is a folder of prints or a CSV manifest. Every method goes through the "
               "same mask, extractor and matcher. Only what the database lacks is computed, so the "
               "same command continues after an interruption, and adding a method or an image "
               "costs only that.\n\n"
               "Your own method may give a binary map or a grey image, with dark or white ridges. "
               "An image that a method fails on scores lowest against everything and stays in the "
               "counts.",
    .example = "ridgebench run DB1_B DB2_B\n"
               "ridgebench run DB1_B --enhancer facet:rho=0..4 --matcher tico --dpi 500\n"
               "ridgebench run DB1_B --enhancer hong --command 'mine=python3 mine.py {in} {out}'",
    .options = {&db_option, &enhancer_option, &enhanced_option, &command_option, &matcher_option,
                &pairs_option, &impostors_option, &dpi_option, &skip_option, &timeout_option,
                &redo_option, &trust_option, &threads_option, &shard_option},
    .run = run,
};
