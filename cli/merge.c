#include "eval/run/merge.h"
#include "cli/closing.h"
#include "cli/command.h"
#include "cli/progress.h"

static bool merge_into(const char *path, const ShardSet *shards, Arena *arena, Error *error) {
    Db *db;
    Experiment *experiments;
    int count;
    if (!open_for_writing(path, &db, error))
        return false;
    Observer observer = progress_begin(arena);
    bool ok = shards_merge(shards, db, observer, arena, &experiments, &count, error);
    progress_end(&observer);
    ok = ok && print_closing(db, experiments, count, arena, error);
    db_close(db);
    return ok;
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    const char *target = option_text(arguments, &db_option);
    int count = operand_count(arguments);
    const char **paths = NEW(arena, const char *, count);
    for (int i = 0; i < count; i++) {
        paths[i] = operand_at(arguments, i);
        if (path_same_file(paths[i], target))
            return MISUSE(error, "%s is both a shard and the --db to merge into", target);
    }
    ShardSet *shards;
    if (!option_apply_threads(arguments, error) ||
        !shards_open(paths, count, arena, &shards, error))
        return false;
    bool ok = merge_into(target, shards, arena, error);
    shards_close(shards);
    return ok;
}

const Command merge_command = {
    .name = "merge",
    .operands = "SHARD.db...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "join the shards of a run, with exactly the scores of a single run",
    .details = "It needs every shard of one 'run --shard I/N', each once and finished, and leaves "
               "them as they are. The database that it writes to may hold other results.",
    .example = "ridgebench merge shard-*.db --db results.db",
    .options = {&db_option, &threads_option},
    .run = run,
};
