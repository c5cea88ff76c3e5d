#include "db/results.h"

#include "db/sql.h"
#include "db/work.h"

bool db_experiments(Db *db, Arena *arena, Experiment **experiments, int *count, Error *error) {
    sqlite3_stmt *query =
        QUERY(db, "SELECT id FROM current_experiment ORDER BY dataset, id", NO_VALUES);
    *experiments = NULL;
    *count = 0;
    bool ok = true;
    while (sql_row(db, query)) {
        Work work = {0};
        ok = ok && db_work_get(db, sqlite3_column_int64(query, 0), arena, &work, error);
        *APPEND(arena, *experiments, *count) = work.experiment;
    }
    return ok && sql_ok(db, error);
}

static StoredImage read_image(Row *row) {
    StoredImage image;
    image.name = row_text(row);
    image.path = row_text(row);
    image.finger = row_int(row);
    image.finger_name = row_text(row);
    image.impression = row_text(row);
    image.content = (Hash)row_whole(row);
    image.width = row_int(row);
    image.height = row_int(row);
    image.scale = row_real(row);
    image.template_key = (Hash)row_whole(row);
    image.minutiae = row_int(row);
    image.reading = row_int(row);
    image.failure = row_text(row);
    return image;
}

/* Ends a query, which must have had as many as its experiment says. */
static bool check_count(Db *db, sqlite3_stmt *query, int found, int expected, Error *error) {
    sqlite3_reset(query);
    return sql_ok(db, error) &&
           (found == expected ||
            FAIL(error, "%s: another run replaced an experiment; try again", db->path));
}

bool db_images(Db *db, const Experiment *experiment, Arena *arena, StoredImage **images,
               Error *error) {
    sqlite3_stmt *query = QUERY(
        db,
        "SELECT m.name, coalesce(path, source || '/' || m.name), finger, finger_name, impression, "
        "m.content, width, height, m.scale, x.template, minutiae, reading, failure "
        "FROM experiment e JOIN edition n ON n.id = e.edition JOIN dataset d ON d.id = n.dataset "
        "JOIN member m ON m.edition = n.id LEFT JOIN image USING (content) "
        "LEFT JOIN experiment_template x ON x.experiment = e.id AND x.position = m.position "
        "LEFT JOIN template t ON t.key = x.template WHERE e.id = ? ORDER BY m.position",
        WHOLE(experiment->id));
    int count = 0;
    *images = NEW(arena, StoredImage, experiment->images);
    while (count < experiment->images && sql_row(db, query))
        (*images)[count++] = read_image(&(Row){query, arena, 0});
    return check_count(db, query, count, experiment->images, error);
}

bool db_left_out(Db *db, const Experiment *experiment, Arena *arena, LeftOut **left_out,
                 Error *error) {
    sqlite3_stmt *query = QUERY(db,
                                "SELECT name, cause FROM experiment JOIN left_out USING (edition) "
                                "WHERE id = ? ORDER BY name",
                                WHOLE(experiment->id));
    int count = 0;
    *left_out = NEW(arena, LeftOut, experiment->left_out);
    while (count < experiment->left_out && sql_row(db, query)) {
        Row row = {query, arena, 0};
        (*left_out)[count].name = row_text(&row);
        (*left_out)[count++].cause = row_text(&row);
    }
    return check_count(db, query, count, experiment->left_out, error);
}
