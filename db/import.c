#include "db/import.h"

#include "core/numeric.h"
#include "db/catalogue.h"
#include "db/scores.h"
#include "db/sql.h"

static int64_t dataset_named(Db *db, const char *name) {
    int64_t id = EXECUTE(db, "SELECT id FROM dataset WHERE name = ?", TEXT(name));
    return id ? id
              : db_dataset_put(db, &(StoredDataset){.name = name, .title = name, .source = ""});
}

static Edition edition_of(const Import *import, Arena *arena) {
    StoredImage *images = NEW(arena, StoredImage, import->image_count);
    Edition edition = {.images = images, .image_count = import->image_count};
    for (int i = 0; i < import->image_count; i++) {
        const StoredImage *given = &import->images[i];
        images[i] = (StoredImage){.name = given->name,
                                  .path = "",
                                  .finger = given->finger,
                                  .finger_name = given->finger_name ? given->finger_name : "",
                                  .impression = ""};
        edition.finger_count = max_int(edition.finger_count, given->finger + 1);
        edition.key = hash_text(hash_text(edition.key, given->name), images[i].finger_name);
        edition.key = hash_number(edition.key, (uint64_t)given->finger);
    }
    return edition;
}

static ScoreRow score_at(const Import *import, int64_t place) {
    const Scores *scores = &import->scores;
    bool named = import->image_count > 0;
    return (ScoreRow){place, named ? scores->probe[place] : 0, named ? scores->gallery[place] : 0,
                      scores->genuine[place], scores->value[place]};
}

/* The key covers the scores, so that importing the same ones again stores nothing. */
static Work work_of(const Import *import) {
    const Scores *scores = &import->scores;
    Work work = {.experiment = {.origin = ORIGIN_IMPORTED,
                                .enhancer = import->name,
                                .resolved = import->files ? import->files : "",
                                .matcher = import->matcher,
                                .protocol = "",
                                .scale_origin = "",
                                .command = import->command ? import->command : "",
                                .build = import->build ? import->build : ""}};
    work.key = hash_text(hash_text(0, import->name), import->matcher);
    work.key = hash_bytes(work.key, scores->value, sizeof(double) * (size_t)scores->count);
    for (int64_t i = 0; i < scores->count; i++) {
        ScoreRow row = score_at(import, i);
        work.key = hash_number(work.key, (uint64_t)row.probe << 32 | (uint64_t)row.gallery << 1 |
                                             row.genuine);
        work.experiment.genuine += row.genuine;
    }
    work.experiment.impostor = scores->count - work.experiment.genuine;
    work.experiment.impostors_possible = work.experiment.impostor;
    return work;
}

bool db_import(Db *db, const Import *import, Arena *arena, Error *error) {
    Edition edition = edition_of(import, arena);
    Work work = work_of(import);
    work.edition = db_edition_put(db, dataset_named(db, import->dataset), &edition);
    if (!db_work_get(db, db_work_put(db, &work, NULL), arena, &work, error))
        return false;
    ScoreWriter writer = {.db = db, .work = &work};
    for (int64_t i = 0; !work.finished && i < import->scores.count; i++)
        score_writer_add(&writer, score_at(import, i));
    score_writer_flush(&writer);
    return db_work_finish(db, &work, error);
}
