#include "eval/run/merge.h"

#include "db/shards.h"
#include "eval/run/extraction.h"
#include "eval/run/identity.h"
#include "eval/run/matching.h"
#include "eval/run/stale.h"

#include <string.h>

typedef struct {
    Db *db;
    Shard shard;
} Piece;

struct ShardSet {
    Db **files;
    int file_count;
    Piece *pieces; /* by number */
    Piece first;   /* that was given */
};

static bool add_piece(ShardSet *set, Piece piece, Arena *arena, Error *error) {
    const char *path = db_path(piece.db);
    const Shard *shard = &piece.shard, *first = &set->first.shard;
    if (!set->pieces) {
        set->first = piece;
        set->pieces = NEW_ZEROED(arena, Piece, shard->count);
    }
    if (shard->job != first->job || shard->count != first->count)
        return FAIL(error,
                    "%s and %s are shards of different runs: their images, methods, options, "
                    "versions or numbers of shards differ. They were made by\n  %s\n  %s",
                    db_path(set->first.db), path, first->command, shard->command);
    if (shard->number < 1 || shard->number > shard->count)
        return FAIL(error, "%s: damaged: it holds shard %d/%d", path, shard->number, shard->count);
    if (!shard->finished)
        return FAIL(error, "%s: shard %d/%d is unfinished; finish it with\n  %s", path,
                    shard->number, shard->count, shard->command);
    Piece *place = &set->pieces[shard->number - 1];
    if (place->db)
        return FAIL(error, "shard %d/%d is repeated: in %s and in %s", shard->number, shard->count,
                    db_path(place->db), path);
    *place = piece;
    return true;
}

static bool add_file(ShardSet *set, const char *path, Arena *arena, Error *error) {
    Db *db;
    Shard *shards;
    int count;
    if (!db_open(path, DB_READ, &db, error))
        return false;
    *APPEND(arena, set->files, set->file_count) = db;
    db_hold(db);
    if (!db_shards(db, arena, &shards, &count, error))
        return false;
    for (int i = 0; i < count; i++)
        if (!add_piece(set, (Piece){db, shards[i]}, arena, error))
            return false;
    return count > 0 || FAIL(error, "%s: not a shard; those come from `run --shard I/N`", path);
}

static bool check_complete(const ShardSet *set, Error *error) {
    int count = set->first.shard.count, missing = 0;
    Error list = {0};
    for (int i = 0; i < count; i++)
        if (!set->pieces[i].db)
            error_set(&list, false, "%s%s%d/%d", list.message, missing++ ? ", " : "", i + 1, count);
    return missing == 0 || FAIL(error, "missing shard%s %s", missing == 1 ? "" : "s", list.message);
}

bool shards_open(const char *const *paths, int count, Arena *arena, ShardSet **shards,
                 Error *error) {
    *shards = NEW_ZEROED(arena, ShardSet, 1);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = add_file(*shards, paths[i], arena, error);
    ok = ok && check_complete(*shards, error);
    if (!ok)
        shards_close(*shards);
    return ok;
}

void shards_close(ShardSet *shards) {
    for (int i = 0; i < shards->file_count; i++)
        db_close(shards->files[i]);
}

/* One experiment of the run, as the shards that worked on it describe it. */
typedef struct {
    Lender *lenders;
    int lender_count;
    Work work;
} Entry;

static bool read_entry(const ShardSet *set, int place, Arena *arena, Entry *entry, Error *error) {
    *entry = (Entry){0};
    for (const Piece *piece = set->pieces; piece < set->pieces + set->first.shard.count; piece++) {
        int64_t id = place < piece->shard.experiment_count ? piece->shard.experiments[place] : 0;
        Work work;
        if (!id)
            continue;
        if (!db_work_get(piece->db, id, arena, &work, error))
            return false;
        if (entry->lender_count == 0)
            entry->work = work;
        if (work.key != entry->work.key)
            return FAIL(error, "%s and %s could not read the same images of %s",
                        db_path(entry->lenders->db), db_path(piece->db), work.title);
        *APPEND(arena, entry->lenders, entry->lender_count) = (Lender){piece->db, id};
    }
    if (entry->lender_count == 0)
        return FAIL(error, "the shards divided their work in different ways");
    return !experiment_is_stale(&entry->work.experiment) ||
           FAIL(error, "%s was made by another version of the methods (%s); merge with that one",
                db_path(entry->lenders->db), entry->work.experiment.build);
}

static bool find_template(const Entry *entry, Hash key, Arena *arena, TemplateRecord *record) {
    for (int i = 0; i < entry->lender_count; i++)
        if (db_template_get(entry->lenders[i].db, key, arena, record))
            return true;
    return false;
}

/* A user's command may give another template for the same key, and then the shards' is newer. */
static void forget_outdated(const Entry *entry, const StoredImage *images, Db *db, Arena *arena) {
    int count = 0;
    Hash *keys = NEW(arena, Hash, entry->work.experiment.images);
    for (int i = 0; i < entry->work.experiment.images; i++) {
        ArenaMark mark = arena_mark(arena);
        TemplateRecord old, new;
        if (db_template_get(db, images[i].template_key, arena, &old) &&
            find_template(entry, old.key, arena, &new) && template_records_differ(&old, &new))
            keys[count++] = old.key;
        arena_release(arena, mark);
    }
    db_templates_forget(db, keys, count);
}

static bool copy_template(const Entry *entry, const StoredImage *image, Db *db, Arena *arena,
                          Error *error) {
    ArenaMark mark = arena_mark(arena);
    TemplateRecord record;
    if (!find_template(entry, image->template_key, arena, &record))
        return FAIL(error, "no shard has the template of %s under %s", image->name,
                    entry->work.experiment.enhancer);
    db_image_put(db, image->content, image->width, image->height);
    db_template_put(db, &record);
    arena_release(arena, mark);
    return db_checkpoint(db, error);
}

typedef struct {
    Db *db;
    Crew crew;
    Entry *entries;
    int count;
    Assignment *assignments;
} Merging;

static bool same_edition(const Work *a, const Work *b) {
    return a->edition_key == b->edition_key && strcmp(a->title, b->title) == 0;
}

static bool title_is_shared(const Merging *merging, const Work *work) {
    for (const Entry *other = merging->entries; other < merging->entries + merging->count; other++)
        if (strcmp(other->work.title, work->title) == 0 && !same_edition(&other->work, work))
            return true;
    return false;
}

static bool copy_edition(Merging *merging, Entry *entry, const StoredImage *images, Arena *arena,
                         Error *error) {
    Work *work = &entry->work;
    const Experiment *e = &work->experiment;
    LeftOut *left_out;
    if (entry > merging->entries && same_edition(&entry[-1].work, work)) {
        work->edition = entry[-1].work.edition;
        return true;
    }
    if (!db_left_out(entry->lenders->db, e, arena, &left_out, error))
        return false;
    Edition edition = {work->edition_key, work->labels, images,     e->images,
                       e->fingers,        left_out,     e->left_out};
    StoredDataset dataset = {.title = work->title, .source = e->source, .synthetic = e->synthetic};
    work->edition = identity_register(merging->db, dataset, &edition,
                                      title_is_shared(merging, work), &merging->crew, arena);
    return true;
}

static bool copy_entry(Merging *merging, int place, Arena *arena, Error *error) {
    Entry *entry = &merging->entries[place];
    const Experiment *e = &entry->work.experiment;
    StoredImage *images;
    if (!crew_may_go_on(&merging->crew, error) ||
        !db_images(entry->lenders->db, e, arena, &images, error) ||
        !copy_edition(merging, entry, images, arena, error))
        return false;
    if (e->origin == ORIGIN_COMMAND)
        forget_outdated(entry, images, merging->db, arena);
    for (int i = 0; i < e->images; i++)
        if (!copy_template(entry, &images[i], merging->db, arena, error))
            return false;
    merging->assignments[place] = (Assignment){db_work_put(merging->db, &entry->work, images),
                                               WHOLE_SHARE, entry->lenders, entry->lender_count};
    crew_advance(&merging->crew, 1);
    return true;
}

bool shards_merge(const ShardSet *shards, Db *db, Observer observer, Arena *arena,
                  Experiment **experiments, int *count, Error *error) {
    int total = shards->first.shard.experiment_count;
    Merging merging = {db, crew_new(observer, arena), NEW(arena, Entry, total), total,
                       NEW(arena, Assignment, total)};
    bool ok = true;
    for (int i = 0; ok && i < total; i++)
        ok = read_entry(shards, i, arena, &merging.entries[i], error);
    crew_stage(&merging.crew, "copying", ok ? total : 0);
    for (int i = 0; ok && i < total; i++) {
        ArenaMark mark = arena_mark(arena);
        ok = copy_entry(&merging, i, arena, error);
        arena_release(arena, mark);
    }
    ok = ok && assignments_complete(db, &merging.crew, merging.assignments, total, arena, error) &&
         assignments_results(db, merging.assignments, total, arena, experiments, count, error);
    crew_free(&merging.crew);
    return db_commit(db, error) && ok;
}
