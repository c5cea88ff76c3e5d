/* Opening a file safely.
 *
 * It uses SQLite's rollback journal, because a write-ahead log works neither on network file
 * systems nor in read-only folders. Writers queue on a lock of our own for as long as they are
 * open, so a run never finds the file changed under it; readers wait only for commits. */
#include "db/db.h"

#include "core/clock.h"
#include "db/schema.h"
#include "db/sql.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    WRITER_BYTE = 0x40000400, /* just past the bytes that SQLite locks */
    PATIENCE_MS = 600000,     /* for a commit that waits for a reader, or the reverse */
    HEADER_BYTES = 100,
    FORMAT_OFFSET = 60,
    APPLICATION_OFFSET = 68,
};

/* Checkpoints are a second apart, or on a slow disk so far that they take a fiftieth of the time.
 */
static const double CHECKPOINT_SECONDS = 1, CHECKPOINT_SHARE = 0.02,
                    LONGEST_CHECKPOINT_SECONDS = 10;

static struct flock writer_lock(void) {
    return (struct flock){
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = WRITER_BYTE, .l_len = 1};
}

bool db_has_writer(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    struct flock lock = writer_lock();
    bool held = fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(descriptor);
    return held;
}

static bool open_file(Db *db, DbAccess access, Error *error) {
    int flags = access == DB_WRITE ? O_RDWR | O_CREAT : O_RDONLY;
    db->descriptor = open(db->path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
    if (db->descriptor < 0 && errno == ENOENT && access == DB_READ)
        return FAIL(error, "%s: no such database; `ridgebench run` makes one", db->path);
    if (db->descriptor < 0)
        return FAIL(error, "%s: cannot open it%s: %s", db->path,
                    access == DB_WRITE ? " for writing" : "", strerror(errno));
    struct flock lock = writer_lock();
    if (access == DB_WRITE && fcntl(db->descriptor, F_OFD_SETLKW, &lock) != 0)
        return FAIL(error, "%s: cannot lock it (%s); put it on a local disk and copy it afterwards",
                    db->path, strerror(errno));
    return true;
}

static int32_t header_number(const char *header, int offset) {
    uint32_t number;
    memcpy(&number, header + offset, sizeof number);
    return (int32_t)be32toh(number);
}

/* Reads the header itself, since SQLite may write to or beside any file that it opens. */
static bool check_header(const Db *db, Error *error) {
    char header[HEADER_BYTES] = {0};
    ssize_t size = pread(db->descriptor, header, sizeof header, 0);
    if (size < 0)
        return FAIL(error, "%s: %s", db->path, strerror(errno));
    if (size == 0)
        return true;
    if (memcmp(header, "SQLite format 3", sizeof "SQLite format 3") != 0 ||
        header_number(header, APPLICATION_OFFSET) != APPLICATION_ID)
        return FAIL(error, "%s: not a ridgebench database; it was left as it is", db->path);
    int format = header_number(header, FORMAT_OFFSET);
    if (format < 1 || format > schema_format())
        return FAIL(error,
                    "%s: written by a newer ridgebench (format %d; this one reads up to %d); it "
                    "was left as it is",
                    db->path, format, schema_format());
    return true;
}

/* Even a reader asks to write, so that it can roll back the commit that a killed run left half
 * done; SQLite settles for reading if it must. The prefix keeps ":memory:" and "file:" names. */
static bool connect_to_file(Db *db, Error *error) {
    const char *name = arena_printf(&db->arena, "%s%s", db->path[0] == '/' ? "" : "./", db->path);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(name, &db->connection, flags, NULL) != SQLITE_OK)
        return FAIL(error, "%s: %s", db->path, sqlite3_errmsg(db->connection));
    sqlite3_busy_timeout(db->connection, PATIENCE_MS);
    /* Changes stay in memory until the commit, up to 64 MB, and so do not lock readers out. */
    sql_script(db, "PRAGMA cache_spill = -65536; PRAGMA secure_delete = FAST");
    return sql_ok(db, error);
}

static bool bring_up_to_date(Db *db, DbAccess access, Error *error) {
    int format = (int)EXECUTE(db, "PRAGMA user_version", NO_VALUES);
    if (!db->failed && format == 0 && access == DB_READ)
        return FAIL(error, "%s: holds no results yet", db->path);
    if (format < schema_format())
        schema_upgrade(db, format);
    db->holding = access == DB_WRITE;
    return sql_ok(db, error);
}

bool db_open(const char *path, DbAccess access, Db **db, Error *error) {
    Arena arena = {0};
    Db *opened = NEW(&arena, Db, 1);
    *opened = (Db){.path = arena_printf(&arena, "%s", path),
                   .access = access,
                   .next_commit = wall_seconds() + CHECKPOINT_SECONDS};
    opened->arena = arena;
    bool ok = open_file(opened, access, error) && check_header(opened, error) &&
              connect_to_file(opened, error) && bring_up_to_date(opened, access, error);
    if (!ok)
        db_close(opened);
    *db = ok ? opened : NULL;
    return ok;
}

void db_close(Db *db) {
    if (!db)
        return;
    for (int i = 0; i < db->cached; i++)
        sqlite3_finalize(db->cache[i].statement);
    sqlite3_close(db->connection);
    if (db->descriptor >= 0)
        close(db->descriptor);
    Arena arena = db->arena;
    arena_free(&arena);
}

const char *db_path(const Db *db) {
    return db->path;
}

void db_hold(Db *db) {
    db->holding = true;
}

bool db_commit(Db *db, Error *error) {
    double start = wall_seconds();
    if (!sqlite3_get_autocommit(db->connection))
        sql_script(db, "COMMIT");
    double end = wall_seconds(), pause = (end - start) / CHECKPOINT_SHARE;
    db->next_commit = end + fmin(fmax(pause, CHECKPOINT_SECONDS), LONGEST_CHECKPOINT_SECONDS);
    return sql_ok(db, error);
}

bool db_checkpoint(Db *db, Error *error) {
    return wall_seconds() >= db->next_commit ? db_commit(db, error) : sql_ok(db, error);
}
