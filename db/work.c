#include "db/work.h"

#include "db/sql.h"

static int64_t add_experiment(Db *db, const Work *work) {
    const Experiment *e = &work->experiment;
    return EXECUTE(
        db,
        "INSERT INTO experiment (edition, key, conditions, lineage, origin, enhancer, resolved, "
        "matcher, enhancer_version, matcher_version, print_version, extractor_version, protocol, "
        "genuine, impostor, impostors_possible, scale, scale_origin, command, build, first_score) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce("
        "(SELECT first_score + genuine + impostor FROM experiment ORDER BY id DESC LIMIT 1), 0)) "
        "RETURNING id",
        WHOLE(work->edition), WHOLE(work->key), WHOLE(e->conditions), WHOLE(work->lineage),
        WHOLE(e->origin), TEXT(e->enhancer), TEXT(e->resolved), TEXT(e->matcher),
        WHOLE(e->enhancer_version), WHOLE(e->matcher_version), WHOLE(e->print_version),
        WHOLE(e->extractor_version), TEXT(e->protocol), WHOLE(e->genuine), WHOLE(e->impostor),
        WHOLE(e->impostors_possible), REAL(e->scale), TEXT(e->scale_origin), TEXT(e->command),
        TEXT(e->build));
}

int64_t db_work_put(Db *db, const Work *work, const StoredImage *images) {
    int64_t id = EXECUTE(db, "SELECT id FROM experiment WHERE edition = ? AND key = ?",
                         WHOLE(work->edition), WHOLE(work->key));
    if (id)
        return id;
    id = add_experiment(db, work);
    for (int i = 0; images && i < work->experiment.images; i++)
        EXECUTE(db, "INSERT INTO experiment_template VALUES (?, ?, ?)", WHOLE(id), WHOLE(i),
                WHOLE(images[i].template_key));
    return id;
}

static void read_methods(Row *row, Experiment *e) {
    e->origin = (Origin)row_int(row);
    e->enhancer = row_text(row);
    e->resolved = row_text(row);
    e->matcher = row_text(row);
    e->enhancer_version = row_int(row);
    e->matcher_version = row_int(row);
    e->print_version = row_int(row);
    e->extractor_version = row_int(row);
}

static void read_conditions(Row *row, Experiment *e) {
    e->dataset = row_text(row);
    e->source = row_text(row);
    e->synthetic = row_int(row);
    e->conditions = (Hash)row_whole(row);
    e->protocol = row_text(row);
    e->genuine = row_whole(row);
    e->impostor = row_whole(row);
    e->impostors_possible = row_whole(row);
    e->images = row_int(row);
    e->fingers = row_int(row);
    e->failed = row_int(row);
    e->left_out = row_int(row);
    e->scale = row_real(row);
    e->scale_origin = row_text(row);
}

static void read_history(Row *row, Experiment *e) {
    e->times.shared = row_real(row);
    e->times.enhance = row_real(row);
    e->times.extract = row_real(row);
    e->times.compare = row_real(row);
    e->command = row_text(row);
    e->build = row_text(row);
    e->finished_at = row_text(row);
    e->recency = row_whole(row);
}

bool db_work_get(Db *db, int64_t id, Arena *arena, Work *work, Error *error) {
    sqlite3_stmt *query = QUERY(
        db,
        "SELECT e.id, d.id, n.id, n.key, labels, e.key, lineage, title, first_score, "
        "origin, enhancer, resolved, matcher, enhancer_version, matcher_version, print_version, "
        "extractor_version, "
        "d.name, source, synthetic, conditions, protocol, genuine, impostor, impostors_possible, "
        "images, fingers, failed, (SELECT count(*) FROM left_out WHERE edition = n.id), scale, "
        "scale_origin, "
        "shared_seconds, enhance_seconds, extract_seconds, timed_seconds / timed_comparisons, "
        "command, build, coalesce(finished_at, ''), recency "
        "FROM experiment e JOIN edition n ON n.id = e.edition JOIN dataset d ON d.id = n.dataset "
        "WHERE e.id = ?",
        WHOLE(id));
    *work = (Work){0};
    while (sql_row(db, query)) {
        Row row = {query, arena, 0};
        work->experiment.id = row_whole(&row);
        work->dataset = row_whole(&row);
        work->edition = row_whole(&row);
        work->edition_key = (Hash)row_whole(&row);
        work->labels = (Hash)row_whole(&row);
        work->key = (Hash)row_whole(&row);
        work->lineage = (Hash)row_whole(&row);
        work->title = row_text(&row);
        work->first_score = row_whole(&row);
        read_methods(&row, &work->experiment);
        read_conditions(&row, &work->experiment);
        read_history(&row, &work->experiment);
        work->finished = work->experiment.recency > 0;
    }
    return sql_ok(db, error) &&
           (work->experiment.id ||
            FAIL(error, "%s: another run replaced an experiment; try again", db->path));
}

int db_work_relatives(Db *db, const Work *work, int most, Arena *arena, int64_t **ids) {
    sqlite3_stmt *query =
        QUERY(db,
              "SELECT e.id FROM experiment e CROSS JOIN experiment_template ON experiment = e.id "
              "WHERE lineage = ?1 AND e.id != ?2 "
              "AND template IN (SELECT template FROM experiment_template WHERE experiment = ?2) "
              "GROUP BY e.id HAVING count(*) > 1 "
              "ORDER BY recency IS NULL, count(*) DESC, impostor DESC, e.id DESC LIMIT ?3",
              WHOLE(work->lineage), WHOLE(work->experiment.id), WHOLE(most));
    int count = 0;
    *ids = NEW(arena, int64_t, most);
    while (sql_row(db, query))
        (*ids)[count++] = sqlite3_column_int64(query, 0);
    return count;
}

void db_work_add_time(Db *db, int64_t id, int64_t comparisons, double seconds) {
    EXECUTE(db,
            "UPDATE experiment SET timed_comparisons = timed_comparisons + ?, "
            "timed_seconds = timed_seconds + ? WHERE id = ?",
            WHOLE(comparisons), REAL(seconds), WHOLE(id));
}

static bool summarise(Db *db, const Work *work, Error *error) {
    const Experiment *e = &work->experiment;
    int64_t wanted = e->genuine + e->impostor;
    int64_t stored = EXECUTE(db, "SELECT count(*) FROM score WHERE id >= ?1 AND id < ?1 + ?2",
                             WHOLE(work->first_score), WHOLE(wanted));
    if (stored != wanted)
        return sql_ok(db, error) &&
               FAIL(error, "%s: %s on %s lacks scores", db->path, e->enhancer, e->dataset);
    EXECUTE(db,
            "UPDATE experiment SET finished_at = datetime('now'), "
            "(failed, shared_seconds, enhance_seconds, extract_seconds) = ("
            "SELECT count(failure), avg(t.shared_seconds), avg(t.enhance_seconds), "
            "avg(t.extract_seconds) FROM experiment_template x JOIN template t "
            "ON t.key = x.template WHERE x.experiment = ?1) WHERE id = ?1",
            WHOLE(e->id));
    return true;
}

bool db_work_finish(Db *db, const Work *work, Error *error) {
    if (!work->finished && !summarise(db, work, error))
        return false;
    EXECUTE(
        db,
        "UPDATE experiment SET recency = (SELECT coalesce(max(recency), 0) + 1 FROM experiment) "
        "WHERE id = ?",
        WHOLE(work->experiment.id));
    return sql_ok(db, error);
}

void db_work_delete(Db *db, int64_t id) {
    EXECUTE(db,
            "DELETE FROM score WHERE id >= (SELECT first_score FROM experiment WHERE id = ?1) "
            "AND id < (SELECT first_score + genuine + impostor FROM experiment WHERE id = ?1)",
            WHOLE(id));
    EXECUTE(db, "DELETE FROM experiment_template WHERE experiment = ?", WHOLE(id));
    EXECUTE(db, "DELETE FROM experiment WHERE id = ?", WHOLE(id));
    EXECUTE(db,
            "UPDATE shard SET finished = 0 "
            "WHERE id IN (SELECT shard FROM shard_experiment WHERE experiment = ?)",
            WHOLE(id));
    sql_script(db, "PRAGMA incremental_vacuum");
}

bool db_work_is_sharded(Db *db, int64_t id) {
    return EXECUTE(db, "SELECT 1 FROM shard_experiment WHERE experiment = ? LIMIT 1", WHOLE(id));
}
