/* Deciding what to reuse of a user's command.
 *
 * Its key covers the files that it names, but not the modules that it imports or the weights that
 * it finds by itself. So before anything is reused, the command runs once more on one image, and
 * must give what it gave before. It also runs on one image that it crashed on, which may be mended.
 */
#include "eval/run/extraction.h"

#include <string.h>

typedef struct {
    const Track *track;
    StoredImage *stored; /* for each item; its key is 0 if it has no template yet */
    int witness;         /* the item that is run again, or -1 */
    int casualty;        /* likewise, one that the command crashed on */
    TemplateRecord before;
    bool changed, mended;
} Recheck;

typedef struct {
    const Job *job;
    Recheck *rechecks;
} Rechecking;

/* The witness is one that worked, and if possible one whose whole ridge map was kept. */
static Recheck recheck_of(Job *job, const Track *track) {
    int count = track->survey->count;
    Recheck recheck = {track, NEW_ZEROED(job->arena, StoredImage, count), .witness = -1,
                       .casualty = -1};
    for (int i = 0; i < count; i++) {
        ArenaMark mark = arena_mark(job->arena);
        TemplateRecord record;
        if (!db_template_get(job->db, track->keys[i], job->arena, &record))
            continue;
        recheck.stored[i] = (StoredImage){
            .template_key = record.key, .minutiae = record.minutiae, .failure = record.failure};
        if (failure_is_crash(record.failure))
            recheck.casualty = i;
        if (record.packed.size && (recheck.witness < 0 || record.map.size)) {
            recheck.witness = i;
            recheck.before = record;
        } else if (!record.failure) {
            arena_release(job->arena, mark);
        }
    }
    return recheck;
}

/* Leaves the record's key 0 if there is no such item, or if it is unreadable. */
static bool extract_again(const Job *job, const Track *track, int index, Worker *worker,
                          TemplateRecord *record, Error *error) {
    Image image;
    *record = (TemplateRecord){0};
    if (index < 0 || !item_decode(&track->survey->items[index], worker, &image))
        return true;
    Arena *arena = &worker->scratch;
    Specimen specimen = specimen_of(image, track->survey->items[index].scale, NULL, arena);
    return track_extract(track, index, specimen, job_file_stem(job, worker), arena, record, error);
}

static bool run_again(void *context, int index, Worker *worker, Error *error) {
    const Job *job = ((const Rechecking *)context)->job;
    Recheck *recheck = &((const Rechecking *)context)->rechecks[index];
    const Track *track = recheck->track;
    TemplateRecord now;
    if (!extract_again(job, track, recheck->witness, worker, &now, error))
        return false;
    if (!now.key)
        return true;
    if (failure_is_of_command(now.failure))
        return FAIL(error,
                    "%s worked on %s before, and now fails; mend it, or add --trust to keep its "
                    "results or --redo to replace them. %s",
                    track->recipe->name, track->survey->items[recheck->witness].sample->path,
                    now.failure);
    recheck->changed = template_records_differ(&recheck->before, &now);
    if (!extract_again(job, track, recheck->casualty, worker, &now, error))
        return false;
    recheck->mended = now.key && !failure_is_of_command(now.failure);
    return true;
}

/* Failures are tried again where that may now go otherwise: with more time, once a crash is
 * mended, and if the command never worked, which points to its surroundings rather than to the
 * images. */
static void forget_doubtful(Job *job, const Recheck *recheck) {
    const Track *track = recheck->track;
    int count = track->survey->count, doubtful = 0;
    Hash *keys = NEW(job->arena, Hash, count);
    bool all = job->request->redo_commands || recheck->changed ||
               command_never_worked(recheck->stored, count);
    for (const StoredImage *image = recheck->stored; image < recheck->stored + count; image++)
        if (image->template_key &&
            (all || (recheck->mended && failure_is_crash(image->failure)) ||
             failure_needed_more_time(image->failure, &track->recipe->command)))
            keys[doubtful++] = image->template_key;
    db_templates_forget(job->db, keys, doubtful);
    if (recheck->changed)
        crew_note(&job->crew,
                  "%s on %s: its output for %s has changed, so every image is done again (for a "
                  "method that is random, --trust prevents this)",
                  track->recipe->name, track->survey->dataset->name,
                  track->survey->items[recheck->witness].sample->name);
}

bool job_recheck_commands(Job *job, Error *error) {
    Recheck *rechecks = NULL;
    int count = 0;
    for (const Track *track = job->tracks; track < job->tracks + job->track_count; track++)
        if (track_runs_command(track)) {
            Recheck recheck = recheck_of(job, track);
            *APPEND(job->arena, rechecks, count) = recheck;
        }
    bool wanted = !job->request->redo_commands && !job->request->trust_commands;
    if (wanted && !crew_each(&job->crew, count, run_again, &(Rechecking){job, rechecks}, error))
        return false;
    for (int i = 0; i < count; i++)
        forget_doubtful(job, &rechecks[i]);
    return true;
}
