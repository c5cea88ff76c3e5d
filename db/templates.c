#include "db/templates.h"

#include "db/sql.h"
#include "db/work.h"

bool db_has_template(Db *db, Hash key) {
    return EXECUTE(db, "SELECT 1 FROM template WHERE key = ?", WHOLE(key));
}

void db_template_put(Db *db, const TemplateRecord *record) {
    EXECUTE(db,
            "INSERT INTO template VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            WHOLE(record->key), TEXT(record->failure), WHOLE(record->reading),
            WHOLE(record->minutiae), REAL(record->times.shared), REAL(record->times.enhance),
            REAL(record->times.extract), BLOB(record->packed), BLOB(record->map));
}

bool db_template_get(Db *db, Hash key, Arena *arena, TemplateRecord *record) {
    sqlite3_stmt *query =
        QUERY(db,
              "SELECT failure, reading, minutiae, shared_seconds, "
              "enhance_seconds, extract_seconds, data, map FROM template WHERE key = ?",
              WHOLE(key));
    bool found = false;
    *record = (TemplateRecord){.key = key};
    while (sql_row(db, query)) {
        Row row = {query, arena, 0};
        record->failure = row_text(&row);
        record->reading = row_int(&row);
        record->minutiae = row_int(&row);
        record->times.shared = row_real(&row);
        record->times.enhance = row_real(&row);
        record->times.extract = row_real(&row);
        record->packed = row_blob(&row);
        record->map = row_blob(&row);
        found = true;
    }
    return found;
}

bool db_template(Db *db, Hash template_key, Arena *arena, Bytes *packed, Error *error) {
    TemplateRecord record;
    bool found = db_template_get(db, template_key, arena, &record);
    *packed = record.packed;
    return sql_ok(db, error) && (found || FAIL(error, "%s: a template is missing", db->path));
}

bool db_map(Db *db, Hash template_key, Arena *arena, Bytes *png, Error *error) {
    TemplateRecord record;
    db_template_get(db, template_key, arena, &record);
    *png = record.map;
    return sql_ok(db, error);
}

void db_templates_forget(Db *db, const Hash *keys, int count) {
    if (count == 0)
        return;
    sql_script(db, "CREATE TEMP TABLE IF NOT EXISTS forgotten (key INTEGER PRIMARY KEY)");
    for (int i = 0; i < count; i++)
        EXECUTE(db, "REPLACE INTO forgotten VALUES (?)", WHOLE(keys[i]));
    static const char user[] =
        "SELECT experiment FROM experiment_template WHERE template IN forgotten LIMIT 1";
    for (int64_t id; (id = EXECUTE(db, user, NO_VALUES));)
        db_work_delete(db, id);
    sql_script(db, "DELETE FROM template WHERE key IN forgotten; DELETE FROM forgotten");
}

void db_image_put(Db *db, Hash content, int width, int height) {
    EXECUTE(db, "INSERT INTO image VALUES (?, ?, ?) ON CONFLICT DO NOTHING", WHOLE(content),
            WHOLE(width), WHOLE(height));
}

bool db_has_image(Db *db, Hash content) {
    return EXECUTE(db, "SELECT 1 FROM image WHERE content = ?", WHOLE(content));
}

const char *db_memo(Db *db, Hash key, Arena *arena) {
    sqlite3_stmt *query = QUERY(db, "SELECT value FROM memo WHERE key = ?", WHOLE(key));
    const char *value = NULL;
    while (sql_row(db, query))
        value = row_text(&(Row){query, arena, 0});
    return value;
}

void db_memo_put(Db *db, Hash key, const char *value) {
    EXECUTE(db, "REPLACE INTO memo VALUES (?, ?)", WHOLE(key), TEXT(value));
}
