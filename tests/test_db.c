/* The database file: what it refuses, what it keeps, and what it costs. */
#include "core/random.h"
#include "db/import.h"
#include "db/schema.h"
#include "eval/run/stale.h"
#include "tests/support/check.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Error error;

static Db *open_db(const char *name, DbAccess access) {
    Db *db;
    assert_ok(db_open(scratch_path(name), access, &db, &error), &error);
    return db;
}

static const char *sql(const char *name, const char *text) {
    return output_of(RUN_TOOL("sqlite3", name, text));
}

static Import import_of(const char *name, double *values, int count) {
    bool *genuine = NEW(test_arena(), bool, count);
    for (int i = 0; i < count; i++)
        genuine[i] = i % 3 == 0;
    return (Import){.dataset = "set",
                    .name = name,
                    .matcher = "theirs",
                    .scores = {count, .genuine = genuine, .value = values}};
}

static void store(const char *name, const Import *import) {
    Db *db = open_db(name, DB_WRITE);
    assert_ok(db_import(db, import, test_arena(), &error) && db_commit(db, &error), &error);
    db_close(db);
}

static int list(Db *db, Experiment **experiments) {
    int count;
    assert_ok(db_experiments(db, test_arena(), experiments, &count, &error), &error);
    return count;
}

static Scores scores_of(Db *db, const Experiment *experiment) {
    Scores scores;
    assert_ok(db_scores(db, experiment, test_arena(), &scores, &error), &error);
    return scores;
}

static void imported_scores_come_back_exactly(void **state) {
    (void)state;
    double values[] = {0.1, 1 + DBL_EPSILON, -DBL_MAX, DBL_TRUE_MIN, 0x1p62, 7, INFINITY};
    Import import = import_of("it's; DROP TABLE score", values, COUNT_OF(values));
    store("a.db", &import);
    Db *db = open_db("a.db", DB_READ);
    Experiment *experiments;
    assert_int_equal(list(db, &experiments), 1);
    assert_string_equal(experiments->enhancer, import.name);
    assert_int_equal(experiments->genuine, 3);
    assert_false(experiment_is_stale(experiments));
    Scores scores = scores_of(db, experiments);
    assert_null(scores.probe);
    assert_memory_equal(scores.value, values, sizeof values);
    assert_memory_equal(scores.genuine, import.scores.genuine, COUNT_OF(values));
    db_close(db);
    assert_string_equal(sql("a.db", "SELECT count(*), count(probe), sum(genuine) FROM scores"),
                        "7|0|3\n");
}

static void the_view_shows_the_latest_with_its_names(void **state) {
    (void)state;
    Import import = import_of("mine", (double[]){1, 2, 3}, 3);
    import.images = (StoredImage[]){{.name = "a"}, {.name = "b"}, {.name = "c", .finger = 1 }};
    import.image_count = 3;
    import.scores.probe = (int32_t[]){1, 2, 2};
    import.scores.gallery = (int32_t[]){0, 0, 0};
    store("a.db", &import);
    import.scores.value[0] = 9;
    store("a.db", &import);
    store("a.db", &import);
    assert_string_equal(sql("a.db", "SELECT * FROM scores; SELECT count(*) FROM experiment"),
                        "set|mine|theirs|b|a|1|9.0\nset|mine|theirs|c|a|0|2.0\n"
                        "set|mine|theirs|c|a|0|3.0\n2\n");
}

static void nothing_lasts_or_shows_before_the_commit(void **state) {
    (void)state;
    Import import = import_of("mine", (double[]){1, 2, 3}, 3);
    Db *writer = open_db("a.db", DB_WRITE);
    assert_ok(db_import(writer, &import, test_arena(), &error), &error);
    assert_string_equal(sql("a.db", "SELECT count(*) FROM scores"), "0\n");
    assert_true(db_has_writer(scratch_path("a.db")));
    db_close(writer);
    assert_false(db_has_writer(scratch_path("a.db")));
    assert_string_equal(sql("a.db", "SELECT count(*) FROM scores"), "0\n");
}

/* With as many images as the largest runs, since the pair's size depends on that. */
static void a_score_takes_at_most_25_bytes(void **state) {
    (void)state;
    enum { IMAGES = 8000, COUNT = 100000 };
    Import import = import_of("mine", NEW(test_arena(), double, COUNT), COUNT);
    StoredImage *images = NEW(test_arena(), StoredImage, IMAGES);
    import.scores.probe = NEW(test_arena(), int32_t, COUNT);
    import.scores.gallery = NEW(test_arena(), int32_t, COUNT);
    Random random = {1};
    for (int i = 0; i < COUNT; i++) {
        images[i % IMAGES] = (StoredImage){.name = "image"};
        import.scores.probe[i] = random_below(&random, IMAGES);
        import.scores.gallery[i] = random_below(&random, IMAGES);
        import.scores.value[i] = random_unit(&random);
    }
    import.images = images;
    import.image_count = IMAGES;
    store("a.db", &import);
    long bytes =
        strtol(sql("a.db", "SELECT sum(pgsize) FROM dbstat WHERE name = 'score'"), NULL, 10);
    assert_in_range(bytes, 8 * COUNT, 24 * COUNT);
}

static void assert_refused_untouched(const char *name, const char *cause) {
    const char *listing = "ls -A; cksum ./*", *before = output_of(RUN_TOOL("sh", "-c", listing));
    for (DbAccess access = DB_READ; access <= DB_WRITE; access++) {
        Db *db;
        assert_false(db_open(scratch_path(name), access, &db, &error));
        assert_contains(error.message, name);
        assert_contains(error.message, cause);
    }
    assert_string_equal(output_of(RUN_TOOL("sh", "-c", listing)), before);
}

static void foreign_and_newer_files_are_refused_untouched(void **state) {
    (void)state;
    scratch_file("notes.db", "my thesis");
    assert_refused_untouched("notes.db", "not a ridgebench database");
    sql("other.db", "PRAGMA journal_mode = WAL; PRAGMA user_version = 1; CREATE TABLE score (x)");
    assert_refused_untouched("other.db", "not a ridgebench database");
    db_close(open_db("newer.db", DB_WRITE));
    sql("newer.db", arena_printf(test_arena(), "PRAGMA user_version = %d", schema_format() + 1));
    assert_refused_untouched("newer.db", "newer ridgebench");
}

static void reading_makes_no_file_and_names_damage(void **state) {
    (void)state;
    Db *db;
    assert_false(db_open(scratch_path("absent.db"), DB_READ, &db, &error));
    assert_int_not_equal(access(scratch_path("absent.db"), F_OK), 0);
    Import import = import_of("mine", (double[]){1, 2, 3}, 3);
    store("cut.db", &import);
    assert_int_equal(truncate(scratch_path("cut.db"), 10000), 0);
    Outcome outcome = RUN("table", "--db", "cut.db");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "cut.db: ");
}

/* Root may write anywhere, so it reads as nobody. */
static void a_read_only_database_can_be_read(void **state) {
    (void)state;
    Import import = import_of("mine", (double[]){1, 2, 3}, 3);
    store("a.db", &import);
    const char *path = scratch_path("a.db"), *folder = scratch_path(".");
    assert_int_equal(chmod(path, 0444) | chmod(folder, 0555), 0);
    bool dropped = geteuid() == 0 && seteuid(65534) == 0;
    Db *reader, *writer;
    Experiment *experiments;
    int count = 0;
    bool read = db_open(path, DB_READ, &reader, &error) &&
                db_experiments(reader, test_arena(), &experiments, &count, &error);
    db_close(reader);
    bool wrote = read && db_open(path, DB_WRITE, &writer, &error);
    assert_int_equal((dropped ? seteuid(0) : 0) | chmod(folder, 0700), 0);
    assert_ok(read, &error);
    assert_int_equal(count, 1);
    assert_false(wrote);
    assert_contains(error.message, "for writing");
}

/* tests/format-1.sql never changes: it stands for the files that users have. */
static void a_format_1_file_opens_whole(void **state) {
    (void)state;
    scratch_file("old.sql", file_text("tests/format-1.sql"));
    sql("old.db", ".read old.sql");
    const char *everything = "SELECT * FROM scores ORDER BY 1, 2, 3, 4, 5";
    const char *before = sql("old.db", everything);
    Db *db = open_db("old.db", DB_READ);
    Experiment *experiments;
    StoredImage *images;
    assert_int_equal(list(db, &experiments), 3);
    assert_string_equal(experiments[1].resolved, "cp {in} {out}");
    assert_true(experiments[0].synthetic);
    assert_int_equal(experiments[0].left_out, 1);
    assert_int_equal(scores_of(db, &experiments[0]).count, 10);
    assert_ok(db_images(db, &experiments[0], test_arena(), &images, &error), &error);
    assert_string_equal(images[4].failure, "no fingerprint found");
    db_close(db);
    assert_string_equal(sql("old.db", everything), before);
    assert_contains(RUN_OK("table", "--db", "old.db"), "peer");

    /* Its tables are now those of a new file, so the schema cannot change without a new step. */
    const char *schema = "SELECT name, sql FROM sqlite_master ORDER BY name";
    db_close(open_db("new.db", DB_WRITE));
    assert_string_equal(sql("old.db", schema), sql("new.db", schema));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(imported_scores_come_back_exactly),
        TEST(the_view_shows_the_latest_with_its_names),
        TEST(nothing_lasts_or_shows_before_the_commit),
        TEST(a_score_takes_at_most_25_bytes),
        TEST(foreign_and_newer_files_are_refused_untouched),
        TEST(reading_makes_no_file_and_names_damage),
        TEST(a_read_only_database_can_be_read),
        TEST(a_format_1_file_opens_whole),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
