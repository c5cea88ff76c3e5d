/* Making a job's missing templates, an image at a time, so that its methods share the decoding,
 * the scale, the mask and the quality.
 *
 * That one decoding is also the check that an image is readable. Once one is not, the others are
 * only decoded, to complete the list. */
#include "core/clock.h"
#include "eval/run/extraction.h"

#include <omp.h>

enum { MOST_WAITING = 256 }; /* results that a thread holds before it waits for the database */

/* What an image gave. */
typedef struct {
    Hash content;
    int width, height;
    TemplateRecord record; /* its key is 0 if the image was only decoded */
} Result;

/* A thread's results while another thread has the database, so that a commit stalls nobody else. */
typedef struct {
    Arena arena;
    Result *results;
    int count;
} Outbox;

typedef struct {
    Track *tracks; /* of its survey */
    int index;
} Chore;

typedef struct {
    Job *job;
    Chore *chores;
    int chore_count;
    Outbox *outboxes;
    omp_lock_t database;

    atomic_bool doomed;
} Making;

static void outbox_add(Outbox *outbox, const Item *item, Image image, TemplateRecord record) {
    if (record.failure)
        record.failure = arena_printf(&outbox->arena, "%s", record.failure);
    record.packed.data = arena_copy(&outbox->arena, record.packed.data, record.packed.size);
    record.map.data = arena_copy(&outbox->arena, record.map.data, record.map.size);
    *APPEND(&outbox->arena, outbox->results, outbox->count) =
        (Result){item->content, image.width, image.height, record};
}

static void outbox_store(Outbox *outbox, Db *db) {
    for (int i = 0; i < outbox->count; i++) {
        const Result *result = &outbox->results[i];
        if (result->record.key)
            db_template_put(db, &result->record);
        else
            db_image_put(db, result->content, result->width, result->height);
    }
    outbox->count = 0;
    arena_release(&outbox->arena, (ArenaMark){0});
}

static bool offer(Making *making, Outbox *outbox, Error *error) {
    if (outbox->count >= MOST_WAITING)
        omp_set_lock(&making->database);
    else if (!omp_test_lock(&making->database))
        return true;
    outbox_store(outbox, making->job->db);
    bool ok = db_checkpoint(making->job->db, error);
    omp_unset_lock(&making->database);
    return ok;
}

static bool lacks_template(const Job *job, Chore chore) {
    for (int r = 0; r < job->recipe_count; r++)
        if (chore.tracks[r].missing[chore.index])
            return true;
    return false;
}

static bool extract_all(Making *making, Chore chore, Image image, double start, Worker *worker,
                        Error *error) {
    Arena *arena = &worker->scratch;
    const Item *item = &chore.tracks->survey->items[chore.index];
    Specimen specimen = specimen_of(image, item->scale, NULL, arena);
    double shared_seconds = thread_seconds() - start;
    const char *stem = job_file_stem(making->job, worker);
    for (const Track *track = chore.tracks; track < chore.tracks + making->job->recipe_count;
         track++) {
        if (!track->missing[chore.index])
            continue;
        ArenaMark mark = arena_mark(arena);
        TemplateRecord record;
        if (!crew_may_go_on(&making->job->crew, error) ||
            !track_extract(track, chore.index, specimen, stem, arena, &record, error))
            return false;
        record.times.shared = shared_seconds;
        outbox_add(&making->outboxes[worker->number], item, image, record);
        arena_release(arena, mark);
    }
    return true;
}

static bool do_chore(void *context, int index, Worker *worker, Error *error) {
    Making *making = context;
    Chore chore = making->chores[index];
    Item *item = &chore.tracks->survey->items[chore.index];
    Outbox *outbox = &making->outboxes[worker->number];
    double start = thread_seconds();
    Image image;
    if (item_decode(item, worker, &image)) {
        outbox_add(outbox, item, image, (TemplateRecord){0});
        if (!atomic_load(&making->doomed) && lacks_template(making->job, chore) &&
            !extract_all(making, chore, image, start, worker, error))
            return false;
    } else if (!making->job->request->skip_unreadable) {
        atomic_store(&making->doomed, true);
    }
    crew_advance(&making->job->crew, 1);
    return offer(making, outbox, error);
}

static void find_missing(Job *job, Track *track) {
    int count = track->survey->count;
    Share share = track->share.by_images || track->share.part < 0 ? track->share : WHOLE_SHARE;
    track->missing = NEW_ZEROED(job->arena, bool, count);
    for (int64_t i = share_start(share, count); i < share_end(share, count); i++)
        track->missing[i] = !db_has_template(job->db, track->keys[i]);
}

static void list_chores(Making *making, Track *tracks) {
    Job *job = making->job;
    bool shared_in = false;
    for (Track *track = tracks; track < tracks + job->recipe_count; track++) {
        find_missing(job, track);
        shared_in = shared_in || track->share.part >= 0;
    }
    for (int i = 0; shared_in && i < tracks->survey->count; i++) {
        const Item *item = &tracks->survey->items[i];
        Chore chore = {tracks, i};
        if (item->cause && !job->request->skip_unreadable)
            atomic_store(&making->doomed, true);
        if (!item->cause && (lacks_template(job, chore) || !db_has_image(job->db, item->content)))
            *APPEND(job->arena, making->chores, making->chore_count) = chore;
    }
}

static bool report_unreadable(const Job *job, Error *error) {
    bool skip = job->request->skip_unreadable;
    int count = 0;
    for (const Survey *survey = job->surveys; survey < job->surveys + job->survey_count; survey++)
        for (const Item *item = survey->items; item < survey->items + survey->count; item++)
            if (item->cause) {
                crew_note(&job->crew, "%s%s: %s", skip ? "left out " : "", item->sample->path,
                          item->cause);
                count++;
            }
    return count == 0 || skip ||
           FAIL(
               error,
               "%d image%s unreadable, as listed, so nothing was matched; --skip-unreadable leaves "
               "such images out",
               count, count == 1 ? " is" : "s are");
}

static bool do_chores(Making *making, Error *error) {
    Job *job = making->job;
    making->outboxes = NEW_ZEROED(job->arena, Outbox, job->crew.count);
    omp_init_lock(&making->database);
    crew_stage(&job->crew, "enhancing", making->chore_count);
    bool ok = crew_each(&job->crew, making->chore_count, do_chore, making, error);
    omp_destroy_lock(&making->database);
    for (int i = 0; i < job->crew.count; i++) {
        outbox_store(&making->outboxes[i], job->db);
        arena_free(&making->outboxes[i].arena);
    }
    return ok;
}

static bool make_missing(Job *job, Error *error) {
    Making making = {.job = job};
    for (int i = 0; i < job->track_count; i += job->recipe_count)
        list_chores(&making, &job->tracks[i]);
    return do_chores(&making, error) && report_unreadable(job, error);
}

bool job_make_templates(Job *job, Error *error) {
    bool commands = false;
    for (int i = 0; i < job->track_count; i++)
        commands = commands || track_runs_command(&job->tracks[i]);
    if (!commands)
        return make_missing(job, error);
    if (!folder_make_temporary(job->arena, &job->folder, error))
        return false;
    bool ok = job_recheck_commands(job, error) && make_missing(job, error);
    folder_remove(job->folder);
    return ok;
}
