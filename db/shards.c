#include "db/shards.h"

#include "db/sql.h"

void db_shard_put(Db *db, const Shard *shard) {
    EXECUTE(db,
            "DELETE FROM shard_experiment "
            "WHERE shard IN (SELECT id FROM shard WHERE job = ? AND number = ?)",
            WHOLE(shard->job), WHOLE(shard->number));
    int64_t id = EXECUTE(db, "REPLACE INTO shard VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
                         WHOLE(shard->job), WHOLE(shard->number), WHOLE(shard->count),
                         WHOLE(shard->finished), TEXT(shard->command));
    for (int i = 0; i < shard->experiment_count; i++)
        EXECUTE(db, "INSERT INTO shard_experiment VALUES (?, ?, ?)", WHOLE(id), WHOLE(i),
                WHOLE(shard->experiments[i]));
}

static void read_experiments(Db *db, int64_t id, Arena *arena, Shard *shard) {
    sqlite3_stmt *query = QUERY(
        db, "SELECT experiment FROM shard_experiment WHERE shard = ? ORDER BY place", WHOLE(id));
    while (sql_row(db, query))
        *APPEND(arena, shard->experiments, shard->experiment_count) =
            sqlite3_column_int64(query, 0);
}

bool db_shards(Db *db, Arena *arena, Shard **shards, int *count, Error *error) {
    sqlite3_stmt *query = QUERY(db,
                                "SELECT job, number, count, finished, command, id FROM shard "
                                "WHERE job = (SELECT job FROM shard ORDER BY id DESC LIMIT 1)",
                                NO_VALUES);
    *shards = NULL;
    *count = 0;
    while (sql_row(db, query)) {
        Row row = {query, arena, 0};
        Shard shard = {.job = (Hash)row_whole(&row)};
        shard.number = row_int(&row);
        shard.count = row_int(&row);
        shard.finished = row_int(&row);
        shard.command = row_text(&row);
        read_experiments(db, row_whole(&row), arena, &shard);
        *APPEND(arena, *shards, *count) = shard;
    }
    return sql_ok(db, error);
}
