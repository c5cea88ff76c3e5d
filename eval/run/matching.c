#include "eval/run/matching.h"

#include "eval/run/compare.h"
#include "eval/run/extraction.h"
#include "eval/run/readings.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_RELATIVES = 4 }; /* whose scores are read for one experiment */

typedef struct {
    Db *db;
    Crew *crew;
    Arena *arena;
    int64_t compared;
} Matching;

static bool borrow(Matching *matching, Sheet *sheet, Lender lender, Loan *loan, Error *error) {
    if (!sheet_borrow(sheet, lender.db, lender.id, matching->arena, loan, error))
        return false;
    double seconds = loan->work.experiment.times.compare;
    if (seconds > 0)
        db_work_add_time(matching->db, sheet->work.experiment.id, loan->taken,
                         seconds * (double)loan->taken);
    return true;
}

static bool supersedes(const Work *work, const Loan *loan) {
    return loan->absorbed && loan->work.dataset == work->dataset &&
           strcmp(loan->work.experiment.enhancer, work->experiment.enhancer) == 0;
}

/* Gives the relatives that the sheet makes needless. */
static bool carry_over(Matching *matching, const Assignment *assignment, Sheet *sheet,
                       int64_t *needless, int *needless_count, Error *error) {
    Loan loan;
    for (int i = 0; i < assignment->lender_count; i++)
        if (!borrow(matching, sheet, assignment->lenders[i], &loan, error))
            return false;
    int64_t *ids;
    int count =
        db_work_relatives(matching->db, &sheet->work, MOST_RELATIVES, matching->arena, &ids);
    for (int i = 0; i < count && (i == 0 || sheet->unknown > 0); i++) {
        if (!borrow(matching, sheet, (Lender){matching->db, ids[i]}, &loan, error))
            return false;
        if (supersedes(&sheet->work, &loan) && !db_work_is_sharded(matching->db, ids[i]))
            needless[(*needless_count)++] = ids[i];
    }
    return true;
}

static bool score(Matching *matching, const Assignment *assignment, const Work *work,
                  StoredImage *images, Error *error) {
    Db *db = matching->db;
    Sheet sheet;
    int64_t needless[MOST_RELATIVES];
    int needless_count = 0;
    if (!sheet_open(db, work, images, matching->arena, &sheet, error) ||
        !carry_over(matching, assignment, &sheet, needless, &needless_count, error) ||
        !sheet_fill(&sheet, share_start(assignment->share, sheet.pairs.count),
                    share_end(assignment->share, sheet.pairs.count), db, matching->crew,
                    matching->arena, &matching->compared, error))
        return false;
    if (assignment->share.parts > 1)
        return true;
    if (!db_work_finish(db, work, error) || !db_checkpoint(db, error))
        return false;
    for (int i = 0; i < needless_count; i++)
        db_work_delete(db, needless[i]);
    return true;
}

static void note_failures(const Crew *crew, const Experiment *e, const StoredImage *images) {
    const StoredImage *first = NULL;
    int count = 0;
    for (const StoredImage *image = images; image < images + e->images; image++)
        if (image->failure) {
            bool better = !first || (failure_is_of_command(image->failure) &&
                                     !failure_is_of_command(first->failure));
            first = better ? image : first;
            count++;
        }
    if (first)
        crew_note(crew, "%s on %s: failed on %d image%s, %s %s: %s", e->enhancer, e->dataset, count,
                  count == 1 ? "" : "s", count == 1 ? "namely" : "such as", first->name,
                  first->failure);
}

static bool complete(Matching *matching, const Assignment *assignment, Hash *last_noted,
                     Error *error) {
    Work work;
    StoredImage *images;
    const Experiment *e = &work.experiment;
    if (!db_work_get(matching->db, assignment->id, matching->arena, &work, error) ||
        !db_images(matching->db, e, matching->arena, &images, error))
        return false;
    const StoredImage *example = command_never_worked(images, e->images);
    if (example)
        return FAIL(error, "%s failed on every image of %s; on %s: %s", e->enhancer, e->dataset,
                    example->name, example->failure);
    Hash track = hash_text((Hash)work.edition, e->enhancer);
    if (track != *last_noted && e->origin != ORIGIN_BUILT_IN &&
        !readings_review(matching->crew, e, images, error))
        return false;
    if (track != *last_noted)
        note_failures(matching->crew, e, images);
    *last_noted = track;
    return work.finished ? db_work_finish(matching->db, &work, error)
                         : score(matching, assignment, &work, images, error);
}

static bool is_repeat(const Assignment *assignments, int index) {
    for (int i = 0; i < index; i++)
        if (assignments[i].id == assignments[index].id)
            return true;
    return false;
}

/* The scores that the assignments cover, and those of them in unfinished experiments. */
static bool count_scores(Db *db, const Assignment *assignments, int count, Arena *arena,
                         int64_t *all, int64_t *open, Error *error) {
    for (int i = 0; i < count; i++) {
        Work work;
        if (!db_work_get(db, assignments[i].id, arena, &work, error))
            return false;
        int64_t pairs = work.experiment.genuine + work.experiment.impostor;
        pairs = share_end(assignments[i].share, pairs) - share_start(assignments[i].share, pairs);
        pairs = is_repeat(assignments, i) ? 0 : pairs;
        *all += pairs;
        *open += work.finished ? 0 : pairs;
    }
    return true;
}

bool assignments_complete(Db *db, Crew *crew, const Assignment *assignments, int count,
                          Arena *arena, Error *error) {
    Arena scratch = {0};
    Matching matching = {db, crew, &scratch, 0};
    int64_t all = 0, open = 0;
    Hash last_noted = 0;
    bool ok = count_scores(db, assignments, count, arena, &all, &open, error);
    crew_stage(crew, "matching", open);
    for (int i = 0; ok && i < count; i++) {
        ok = complete(&matching, &assignments[i], &last_noted, error);
        arena_release(&scratch, (ArenaMark){0});
    }
    arena_free(&scratch);
    if (ok && all > 0)
        crew_note(crew, "%" PRId64 " scores: %" PRId64 " computed, %" PRId64 " reused", all,
                  matching.compared, all - matching.compared);
    return ok;
}

bool assignments_results(Db *db, const Assignment *assignments, int count, Arena *arena,
                         Experiment **experiments, int *experiment_count, Error *error) {
    *experiments = NEW(arena, Experiment, count);
    *experiment_count = 0;
    for (int i = 0; i < count; i++) {
        Work work;
        if (!db_work_get(db, assignments[i].id, arena, &work, error))
            return false;
        if (!is_repeat(assignments, i))
            (*experiments)[(*experiment_count)++] = work.experiment;
    }
    return true;
}
