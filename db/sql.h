/* Statements, for the files of this folder only.
 *
 * The first failure sticks: later statements do nothing and give no rows, so a function runs its
 * statements in a row and asks sql_ok once. That also keeps half of a change from being committed
 * after SQLite has rolled the other half back.  */
#pragma once

#include "core/file.h"
#include "db/db.h"

#include <sqlite3.h>

typedef struct {
    const char *text;
    sqlite3_stmt *statement;
} CachedStatement;

struct Db {
    sqlite3 *connection;
    const char *path;
    DbAccess access;
    int descriptor; /* holds the writer's lock */
    bool holding;   /* statements share a transaction, as a writer's always do */
    double next_commit;
    bool failed;
    Error failure;
    CachedStatement *cache;
    int cached;
    Arena arena;
};

typedef struct {
    int type; /* SQLITE_INTEGER and so on; 0 ends a list */
    int64_t whole;
    double real;
    const void *bytes;
} SqlValue;

#define WHOLE(value) ((SqlValue){SQLITE_INTEGER, .whole = (int64_t)(value)})
#define REAL(value) ((SqlValue){SQLITE_FLOAT, .real = (value)})
#define TEXT(value) ((SqlValue){SQLITE_TEXT, .bytes = (value)}) /* NULL is SQL's NULL */
#define BLOB(value) ((SqlValue){SQLITE_BLOB, .whole = (int64_t)(value).size, .bytes = (value).data})
#define NO_VALUES ((SqlValue){0})
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__, NO_VALUES})

/* A statement with its values bound, ready for sql_row. It is compiled once and found again by the
 * address of its text, so that must be a constant. */
sqlite3_stmt *sql_query(Db *db, const char *text, const SqlValue *values);
#define QUERY(db, text, ...) sql_query(db, text, SQL_VALUES(__VA_ARGS__))

/* Moves to the next row. Call it until it is false, which lets go of the file. */
bool sql_row(Db *db, sqlite3_stmt *statement);

/* Runs a statement to its end, and gives the first value of its last row, or 0 without one. */
int64_t sql_run(Db *db, sqlite3_stmt *statement);
#define EXECUTE(db, text, ...) sql_run(db, QUERY(db, text, __VA_ARGS__))

/* Runs several statements that take no values, without beginning a transaction. */
void sql_script(Db *db, const char *text);

/* False, with the first failure, if there was one. */
bool sql_ok(const Db *db, Error *error);

/* Reads the values of a row from left to right. Starts as {statement, arena}. */
typedef struct {
    sqlite3_stmt *statement;
    Arena *arena;
    int column;
} Row;

int64_t row_whole(Row *row);
int row_int(Row *row);
double row_real(Row *row);
const char *row_text(Row *row); /* NULL for SQL's NULL */
Bytes row_blob(Row *row);
