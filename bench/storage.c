/* Times the database alone: writing templates and scores, and reading the scores back. */
#include "bench/bench.h"

#include "core/clock.h"
#include "core/numeric.h"
#include "core/random.h"
#include "db/import.h"
#include "db/templates.h"

#include <sys/stat.h>

static const int IMAGE_COUNTS[] = {200, 2000};
enum { IMPRESSIONS = 8, TEMPLATE_BYTES = 8192 };

/* Every pair of the images, with random scores. */
static Import invent_scores(int count, Arena *arena) {
    StoredImage *images = NEW(arena, StoredImage, count);
    int pairs = count * (count - 1) / 2;
    Scores scores = {0, NEW(arena, int32_t, pairs), NEW(arena, int32_t, pairs),
                     NEW(arena, bool, pairs), NEW(arena, double, pairs)};
    Random random = {1};
    for (int i = 0; i < count; i++) {
        images[i] = (StoredImage){.name = arena_printf(arena, "%d", i), .finger = i / IMPRESSIONS};
        for (int j = i + 1; j < count; j++, scores.count++) {
            scores.probe[scores.count] = i;
            scores.gallery[scores.count] = j;
            scores.genuine[scores.count] = i / IMPRESSIONS == j / IMPRESSIONS;
            scores.value[scores.count] = random_unit(&random);
        }
    }
    return (Import){"random", "random", "random", "", "", "", images, count, scores};
}

static double file_bytes(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (double)status.st_size : 0;
}

static bool write_scores(Db *db, const Import *import, Arena *arena, Error *error) {
    return db_import(db, import, arena, error) && db_commit(db, error);
}

static bool read_scores(Db *db, const Import *import, Arena *arena, Error *error) {
    Experiment *experiments;
    int count;
    Scores scores;
    return db_experiments(db, arena, &experiments, &count, error) &&
           db_scores(db, experiments, arena, &scores, error) &&
           (scores.count == import->scores.count || FAIL(error, "scores were lost"));
}

static bool write_templates(Db *db, const Import *import, Arena *arena, Error *error) {
    Bytes packed = {arena_take_zeroed(arena, TEMPLATE_BYTES), TEMPLATE_BYTES};
    for (int i = 0; i < import->image_count; i++)
        db_template_put(db, &(TemplateRecord){.key = hash_number(0, (Hash)i), .packed = packed});
    return db_commit(db, error);
}

typedef bool Operation(Db *db, const Import *import, Arena *arena, Error *error);

/* Adds a cell with the microseconds per item, opening and closing included. */
static bool time_operation(Grid *grid, const char *path, Operation *operation, const Import *import,
                           double items, Error *error) {
    Db *db = NULL;
    Arena scratch = {0};
    double start = thread_seconds();
    bool ok = db_open(path, DB_WRITE, &db, error) && operation(db, import, &scratch, error);
    db_close(db);
    GRID_CELL(grid, "%.2f", 1e6 * (thread_seconds() - start) / items);
    arena_free(&scratch);
    return ok;
}

static bool time_size(const Bench *bench, Grid *grid, int images, Error *error) {
    const char *path = arena_printf(bench->arena, "%s/storage-%d.db", bench->scratch, images);
    Import import = invent_scores(images, bench->arena);
    double scores = (double)import.scores.count;
    grid_row(grid, false);
    GRID_CELL(grid, "%d images, %.0f scores", images, scores);
    if (!time_operation(grid, path, write_scores, &import, scores, error) ||
        !time_operation(grid, path, read_scores, &import, scores, error))
        return false;
    GRID_CELL(grid, "%.1f", file_bytes(path) / scores);
    return time_operation(grid, path, write_templates, &import, images, error);
}

bool bench_storage(Bench *bench, Error *error) {
    Grid *grid = BENCH_TABLE(bench, "Storage", "Size", "Write a score us", "Read a score us",
                             "Bytes per score", "Write a template us");
    grid_note(grid, arena_printf(bench->arena, "Random scores, and templates of %d bytes.",
                                 TEMPLATE_BYTES));
    for (int i = 0; i < COUNT_OF(IMAGE_COUNTS); i++)
        if (!time_size(bench, grid, IMAGE_COUNTS[i], error))
            return false;
    return true;
}
