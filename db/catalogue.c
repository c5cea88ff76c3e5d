#include "db/catalogue.h"

#include "db/sql.h"

int db_datasets(Db *db, Arena *arena, StoredDataset **datasets) {
    sqlite3_stmt *query =
        QUERY(db, "SELECT id, name, title, source, displaced, synthetic FROM dataset ORDER BY id",
              NO_VALUES);
    int count = 0;
    *datasets = NULL;
    while (sql_row(db, query)) {
        Row row = {query, arena, 0};
        StoredDataset *dataset = APPEND(arena, *datasets, count);
        dataset->id = row_whole(&row);
        dataset->name = row_text(&row);
        dataset->title = row_text(&row);
        dataset->source = row_text(&row);
        dataset->displaced = row_int(&row);
        dataset->synthetic = row_int(&row);
    }
    return count;
}

int64_t db_dataset_put(Db *db, const StoredDataset *dataset) {
    return EXECUTE(db,
                   "INSERT INTO dataset VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6) "
                   "ON CONFLICT (id) DO UPDATE SET (name, title, source, displaced, synthetic) = "
                   "(?2, ?3, ?4, ?5, ?6) RETURNING id",
                   WHOLE(dataset->id), TEXT(dataset->name), TEXT(dataset->title),
                   TEXT(dataset->source), WHOLE(dataset->displaced), WHOLE(dataset->synthetic));
}

int db_dataset_contents(Db *db, int64_t dataset, Arena *arena, Hash **contents) {
    sqlite3_stmt *query = QUERY(db,
                                "SELECT DISTINCT content FROM edition JOIN member ON edition = id "
                                "WHERE dataset = ? AND content != 0",
                                WHOLE(dataset));
    int count = 0;
    *contents = NULL;
    while (sql_row(db, query))
        *APPEND(arena, *contents, count) = (Hash)sqlite3_column_int64(query, 0);
    return count;
}

bool db_dataset_had(Db *db, int64_t dataset, Hash labels) {
    return EXECUTE(db, "SELECT 1 FROM edition WHERE dataset = ? AND labels = ?", WHOLE(dataset),
                   WHOLE(labels));
}

static void put_member(Db *db, int64_t dataset, int64_t edition, int position,
                       const StoredImage *image) {
    EXECUTE(db,
            "INSERT INTO member VALUES (?1, ?2, ?3, "
            "nullif(?4, (SELECT source FROM dataset WHERE id = ?10) || '/' || ?3), "
            "?5, ?6, ?7, ?8, ?9) "
            "ON CONFLICT DO UPDATE SET path = excluded.path WHERE path IS NOT excluded.path",
            WHOLE(edition), WHOLE(position), TEXT(image->name), TEXT(image->path),
            WHOLE(image->finger), TEXT(image->finger_name), TEXT(image->impression),
            WHOLE(image->content), REAL(image->scale), WHOLE(dataset));
}

int64_t db_edition_put(Db *db, int64_t dataset, const Edition *edition) {
    EXECUTE(db, "INSERT INTO edition VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            WHOLE(dataset), WHOLE(edition->key), WHOLE(edition->labels),
            WHOLE(edition->image_count), WHOLE(edition->finger_count));
    int64_t id = EXECUTE(db, "SELECT id FROM edition WHERE dataset = ? AND key = ?", WHOLE(dataset),
                         WHOLE(edition->key));
    for (int i = 0; i < edition->image_count; i++)
        put_member(db, dataset, id, i, &edition->images[i]);
    for (int i = 0; i < edition->left_out_count; i++)
        EXECUTE(db, "INSERT INTO left_out VALUES (?, ?, ?) ON CONFLICT DO NOTHING", WHOLE(id),
                TEXT(edition->left_out[i].name), TEXT(edition->left_out[i].cause));
    return id;
}
