/* Pairs go in batches. While the other threads compare one batch, one first stores the batch
 * before, so scores reach the database in order and nobody waits for it.
 *
 * A batch has few probes and many galleries. It is compared gallery by gallery, which keeps its
 * templates in the cache however large the dataset is. */
#include "eval/run/compare.h"

#include "core/clock.h"
#include "core/numeric.h"
#include "db/templates.h"

#include <string.h>

enum {
    TASK_PAIRS = 32,
    FEWEST_BATCH_PAIRS = 1 << 15,
    BATCH_PAIRS_PER_THREAD = 1 << 12,
};

typedef struct {
    Sheet *sheet;
    Db *db;
    Crew *crew;
    const Matcher *matcher;
    bool *needed;              /* for each image */
    const Prepared **prepared; /* for each image; NULL if it failed */
    int64_t unstored, start;   /* of the batch before, and of this one */
    int32_t *todo;             /* places in this batch, from its start */
    int32_t *firsts;           /* scratch, for each image */
    int todo_count;
    double *seconds; /* for each task */
} Comparing;

static bool prepare_image(void *context, int index, Worker *worker, Error *error) {
    const Comparing *comparing = context;
    const StoredImage *image = &comparing->sheet->images[index];
    if (!comparing->needed[index] || image->failure)
        return true;
    Bytes packed;
    Template template;
    bool ok;
#pragma omp critical(database)
    ok = db_template(comparing->db, image->template_key, &worker->scratch, &packed, error);
    if (!ok)
        return false;
    if (!template_unpack(packed, &worker->scratch, &template, error))
        return FAIL_IN(error, db_path(comparing->db));
    comparing->prepared[index] = comparing->matcher->prepare(&template, &worker->kept);
    return true;
}

static bool prepare_images(Comparing *comparing, int64_t start, int64_t end, Error *error) {
    const Sheet *sheet = comparing->sheet;
    for (int64_t place = start; place < end; place++)
        if (sheet->states[place] == SCORE_UNKNOWN) {
            Pair pair = sheet->pairs.items[place];
            comparing->needed[pair.probe] = comparing->needed[pair.gallery] = true;
        }
    return crew_each(comparing->crew, sheet->work.experiment.images, prepare_image, comparing,
                     error);
}

/* A counting sort by gallery. */
static void list_todo(Comparing *comparing, int size) {
    const Pair *pairs = comparing->sheet->pairs.items + comparing->start;
    const uint8_t *states = comparing->sheet->states + comparing->start;
    int images = comparing->sheet->work.experiment.images;
    int32_t *firsts = memset(comparing->firsts, 0, sizeof *firsts * (size_t)(images + 1));
    for (int i = 0; i < size; i++)
        firsts[pairs[i].gallery + 1] += states[i] == SCORE_UNKNOWN;
    for (int i = 0; i < images; i++)
        firsts[i + 1] += firsts[i];
    comparing->todo_count = firsts[images];
    for (int i = 0; i < size; i++)
        if (states[i] == SCORE_UNKNOWN)
            comparing->todo[firsts[pairs[i].gallery]++] = i;
}

static void compare_pairs(const Comparing *comparing, int task, Worker *worker) {
    Sheet *sheet = comparing->sheet;
    int first = task * TASK_PAIRS, end = min_int(first + TASK_PAIRS, comparing->todo_count);
    float values[TASK_PAIRS];
    double start = thread_seconds();
    for (int i = first; i < end; i++) {
        Pair pair = sheet->pairs.items[comparing->start + comparing->todo[i]];
        const Prepared *probe = comparing->prepared[pair.probe];
        const Prepared *gallery = comparing->prepared[pair.gallery];
        values[i - first] =
            probe && gallery ? comparing->matcher->compare(probe, gallery, &worker->scratch, NULL)
                             : FAILED_SCORE;
    }
    comparing->seconds[task] = thread_seconds() - start;
    for (int i = first; i < end; i++) {
        sheet->values[comparing->start + comparing->todo[i]] = values[i - first];
        sheet->states[comparing->start + comparing->todo[i]] = SCORE_KNOWN;
    }
    crew_advance(comparing->crew, end - first);
}

static bool store_previous(const Comparing *comparing, Error *error) {
    sheet_store(comparing->sheet, comparing->db, comparing->unstored, comparing->start);
    return db_checkpoint(comparing->db, error);
}

static bool do_task(void *context, int index, Worker *worker, Error *error) {
    if (index == 0)
        return store_previous(context, error);
    compare_pairs(context, index - 1, worker);
    return true;
}

static bool do_batch(Comparing *comparing, int size, Error *error) {
    list_todo(comparing, size);
    int tasks = divide_up(comparing->todo_count, TASK_PAIRS);
    if (!crew_each(comparing->crew, 1 + tasks, do_task, comparing, error))
        return false;
    double seconds = 0;
    for (int i = 0; i < tasks; i++)
        seconds += comparing->seconds[i];
    db_work_add_time(comparing->db, comparing->sheet->work.experiment.id, comparing->todo_count,
                     seconds);
    crew_advance(comparing->crew, size - comparing->todo_count);
    comparing->unstored = comparing->start;
    comparing->start += size;
    return true;
}

bool sheet_fill(Sheet *sheet, int64_t start, int64_t end, Db *db, Crew *crew, Arena *arena,
                int64_t *compared, Error *error) {
    int images = sheet->work.experiment.images;
    int batch = max_int(FEWEST_BATCH_PAIRS, BATCH_PAIRS_PER_THREAD * crew->count);
    Comparing comparing = {sheet,
                           db,
                           crew,
                           .needed = NEW_ZEROED(arena, bool, images),
                           .prepared = NEW_ZEROED(arena, const Prepared *, images),
                           .unstored = start,
                           .start = start,
                           .todo = NEW(arena, int32_t, batch),
                           .firsts = NEW(arena, int32_t, images + 1),
                           .seconds = NEW(arena, double, batch / TASK_PAIRS)};
    crew_empty(crew);
    if (!matcher_find(sheet->work.experiment.matcher, &comparing.matcher, error) ||
        !prepare_images(&comparing, start, end, error))
        return false;
    while (comparing.start < end) {
        int64_t left = end - comparing.start;
        if (!do_batch(&comparing, left < batch ? (int)left : batch, error))
            return false;
        *compared += comparing.todo_count;
    }
    return store_previous(&comparing, error);
}
