/* The database: one SQLite file that holds experiments, their templates and their scores.
 *
 * A Db serves one thread at a time. Errors name the file and the cause. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

typedef struct Db Db;

typedef enum {
    DB_READ,  /* the file must exist; it may be read-only, or in use by a run */
    DB_WRITE, /* creates the file if need be, and waits until no other Db is writing to it */
} DbAccess;

/* Refuses, without touching it, a file that is not ours or that a newer version wrote. */
bool db_open(const char *path, DbAccess access, Db **db, Error *error);

/* Forgets whatever was written and not committed. NULL is fine. */
void db_close(Db *db);

/* Whether opening this file for writing would have to wait. Ask before opening it. */
bool db_has_writer(const char *path);

const char *db_path(const Db *db);

/* From now on a reader sees the file unchanged, and does not lock it anew for each question.
 * Writers wait until it is closed. */
void db_hold(Db *db);

/* Makes all that was written since the last commit durable, together or not at all. */
bool db_commit(Db *db, Error *error);

/* Commits if one is due, as it is every second or few. Fails if any statement since opening has
 * failed. */
bool db_checkpoint(Db *db, Error *error);
