#include "db/scores.h"

#include "db/sql.h"

#define TIMES_4(rows) rows "," rows "," rows "," rows
#define INSERT_SCORES "INSERT OR IGNORE INTO score VALUES "
#define ONE_ROW "(?,?,?)"

static int64_t pair_pack(const ScoreRow *row, int64_t images) {
    return (row->probe * images + row->gallery) * 2 + row->genuine;
}

static void insert_rows(const ScoreWriter *writer, const char *text, int from, int count) {
    SqlValue values[3 * SCORES_PER_STATEMENT + 1], *value = values;
    for (const ScoreRow *row = writer->rows + from; row < writer->rows + from + count; row++) {
        *value++ = WHOLE(writer->work->first_score + row->place);
        *value++ = WHOLE(pair_pack(row, writer->work->experiment.images));
        *value++ = REAL(row->value);
    }
    *value = NO_VALUES;
    sql_run(writer->db, sql_query(writer->db, text, values));
}

void score_writer_add(ScoreWriter *writer, ScoreRow row) {
    writer->rows[writer->count++] = row;
    if (writer->count < SCORES_PER_STATEMENT)
        return;
    insert_rows(writer, INSERT_SCORES TIMES_4(TIMES_4(TIMES_4(ONE_ROW))), 0, writer->count);
    writer->count = 0;
}

void score_writer_flush(ScoreWriter *writer) {
    for (int i = 0; i < writer->count; i++)
        insert_rows(writer, INSERT_SCORES ONE_ROW, i, 1);
    writer->count = 0;
}

bool db_scores_visit(Db *db, const Work *work, void (*visit)(void *context, const ScoreRow *row),
                     void *context, Error *error) {
    const Experiment *experiment = &work->experiment;
    sqlite3_stmt *query =
        QUERY(db, "SELECT id, pair, value FROM score WHERE id >= ?1 AND id < ?1 + ?2 ORDER BY id",
              WHOLE(work->first_score), WHOLE(experiment->genuine + experiment->impostor));
    uint64_t images = experiment->images > 0 ? (uint64_t)experiment->images : 1;
    while (sql_row(db, query)) {
        uint64_t pair = (uint64_t)sqlite3_column_int64(query, 1);
        if (pair / 2 >= images * images) {
            sqlite3_reset(query);
            return FAIL(error, "%s: damaged: a score names no image", db->path);
        }
        visit(context, &(ScoreRow){sqlite3_column_int64(query, 0) - work->first_score,
                                   (int32_t)(pair / 2 / images), (int32_t)(pair / 2 % images),
                                   pair % 2, sqlite3_column_double(query, 2)});
    }
    return sql_ok(db, error);
}

static void append_score(void *context, const ScoreRow *row) {
    Scores *scores = context;
    if (scores->probe) {
        scores->probe[scores->count] = row->probe;
        scores->gallery[scores->count] = row->gallery;
    }
    scores->genuine[scores->count] = row->genuine;
    scores->value[scores->count++] = row->value;
}

bool db_scores(Db *db, const Experiment *experiment, Arena *arena, Scores *scores, Error *error) {
    Work work;
    if (!db_work_get(db, experiment->id, arena, &work, error))
        return false;
    int64_t count = work.experiment.genuine + work.experiment.impostor;
    *scores = (Scores){.genuine = NEW(arena, bool, count), .value = NEW(arena, double, count)};
    if (work.experiment.images) {
        scores->probe = NEW(arena, int32_t, count);
        scores->gallery = NEW(arena, int32_t, count);
    }
    return db_scores_visit(db, &work, append_score, scores, error) &&
           (scores->count == count || FAIL(error, "%s: scores of %s on %s are missing", db->path,
                                           experiment->enhancer, experiment->dataset));
}
