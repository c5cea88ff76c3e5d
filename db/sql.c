#include "db/sql.h"

#include <string.h>

static const char *advice(int code) {
    switch (code) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return "; what was committed is safe, and the same command continues from there";
    case SQLITE_BUSY:
        return "; another program keeps it open, so close that and try again";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return "; the file and its folder must be writable, to add results or to recover from an "
               "interrupted run";
    default:
        return "";
    }
}

static void check(Db *db, int code) {
    if (code == SQLITE_OK || code == SQLITE_DONE || db->failed)
        return;
    int cause = code == SQLITE_IOERR ? sqlite3_system_errno(db->connection) : 0;
    db->failed = true;
    error_set(&db->failure, false, "%s: %s%s", db->path,
              cause ? strerror(cause) : sqlite3_errmsg(db->connection), advice(code));
}

bool sql_ok(const Db *db, Error *error) {
    if (db->failed)
        *error = db->failure;
    return !db->failed;
}

void sql_script(Db *db, const char *text) {
    if (!db->failed)
        check(db, sqlite3_exec(db->connection, text, NULL, NULL, NULL));
}

static sqlite3_stmt *compiled(Db *db, const char *text) {
    for (int i = 0; i < db->cached; i++)
        if (db->cache[i].text == text)
            return db->cache[i].statement;
    sqlite3_stmt *statement = NULL;
    check(db, sqlite3_prepare_v2(db->connection, text, -1, &statement, NULL));
    *APPEND(&db->arena, db->cache, db->cached) = (CachedStatement){text, statement};
    return statement;
}

static int bind(sqlite3_stmt *statement, int place, const SqlValue *value) {
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->whole);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, value->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob(statement, place, value->bytes, (int)value->whole, SQLITE_STATIC);
    }
}

sqlite3_stmt *sql_query(Db *db, const char *text, const SqlValue *values) {
    sqlite3_stmt *statement = db->failed ? NULL : compiled(db, text);
    if (!statement)
        return NULL;
    if (db->holding && sqlite3_get_autocommit(db->connection))
        sql_script(db, db->access == DB_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
    for (int i = 0; values[i].type; i++)
        check(db, bind(statement, i + 1, &values[i]));
    return statement;
}

bool sql_row(Db *db, sqlite3_stmt *statement) {
    int code = db->failed ? SQLITE_DONE : sqlite3_step(statement);
    if (code == SQLITE_ROW)
        return true;
    check(db, code);
    sqlite3_reset(statement);
    return false;
}

int64_t sql_run(Db *db, sqlite3_stmt *statement) {
    int64_t value = 0;
    while (sql_row(db, statement))
        value = sqlite3_column_int64(statement, 0);
    return value;
}

int64_t row_whole(Row *row) {
    return sqlite3_column_int64(row->statement, row->column++);
}

int row_int(Row *row) {
    return (int)row_whole(row);
}

double row_real(Row *row) {
    return sqlite3_column_double(row->statement, row->column++);
}

const char *row_text(Row *row) {
    const char *text = (const char *)sqlite3_column_text(row->statement, row->column++);
    return text ? arena_copy(row->arena, text, strlen(text) + 1) : NULL;
}

Bytes row_blob(Row *row) {
    const void *data = sqlite3_column_blob(row->statement, row->column);
    size_t size = (size_t)sqlite3_column_bytes(row->statement, row->column++);
    return (Bytes){arena_copy(row->arena, data, size), size};
}
