#include "eval/run/sheet.h"

#include "db/scores.h"

#include <stdlib.h>
#include <string.h>

const char *protocol_name(Protocol protocol) {
    return protocol == PAIRS_FVC ? "fvc" : "all";
}

Dataset dataset_of_images(const StoredImage *images, int count, Arena *arena) {
    Dataset dataset = {.samples = NEW(arena, Sample, count),
                       .sample_count = count,
                       .finger_count = count ? images[count - 1].finger + 1 : 0};
    for (int i = 0; i < count; i++)
        dataset.samples[i] = (Sample){
            .name = images[i].name, .finger = images[i].finger, .impression = images[i].impression};
    return dataset;
}

static Pairs pairs_of(const Experiment *experiment, const StoredImage *images, Arena *arena) {
    Dataset dataset = dataset_of_images(images, experiment->images, arena);
    Hash *contents = NEW(arena, Hash, experiment->images);
    for (int i = 0; i < experiment->images; i++)
        contents[i] = images[i].content;
    bool fvc = strcmp(experiment->protocol, protocol_name(PAIRS_FVC)) == 0;
    return pairs_choose(&dataset, contents, fvc ? PAIRS_FVC : PAIRS_ALL, experiment->impostor,
                        arena);
}

typedef struct {
    Sheet *sheet;
    const int32_t *places; /* on the sheet, of the lender's images; -1 for none */
    ScoreState state;      /* that the scores get */
    int64_t next;          /* where the next pair is likely to be */
    int64_t taken, strangers;
} Borrowing;

static int by_pair(const void *a, const void *b) {
    const Pair *first = a, *second = b;
    return first->probe != second->probe ? first->probe - second->probe
                                         : first->gallery - second->gallery;
}

static const Pair *find_pair(const Pairs *pairs, Pair pair, int64_t likely) {
    if (likely < pairs->count && by_pair(&pair, &pairs->items[likely]) == 0)
        return &pairs->items[likely];
    return bsearch(&pair, pairs->items, (size_t)pairs->count, sizeof pair, by_pair);
}

/* Matchers give the same score either way round, so a pair may have turned. */
static void take_score(void *context, const ScoreRow *row) {
    Borrowing *borrowing = context;
    Sheet *sheet = borrowing->sheet;
    int32_t a = borrowing->places[row->probe], b = borrowing->places[row->gallery];
    const Pair *pair =
        find_pair(&sheet->pairs, a < b ? (Pair){a, b} : (Pair){b, a}, borrowing->next);
    if (!pair) {
        borrowing->strangers++;
        return;
    }
    int64_t place = pair - sheet->pairs.items;
    borrowing->next = place + 1;
    if (sheet->states[place] != SCORE_UNKNOWN)
        return;
    sheet->values[place] = (float)row->value;
    sheet->states[place] = (uint8_t)borrowing->state;
    sheet->unknown--;
    borrowing->taken++;
}

static int by_template(const void *a, const void *b, void *images) {
    int32_t i = *(const int32_t *)a, j = *(const int32_t *)b;
    Hash first = ((const StoredImage *)images)[i].template_key;
    Hash second = ((const StoredImage *)images)[j].template_key;
    return first != second ? (first > second ? 1 : -1) : i - j;
}

static const int32_t *in_order_of_template(StoredImage *images, int count, Arena *arena) {
    int32_t *order = NEW(arena, int32_t, count);
    for (int i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, (size_t)count, sizeof *order, by_template, images);
    return order;
}

/* Copies of one image share a template, and are matched up in their order. */
static const int32_t *places_on(const Sheet *sheet, StoredImage *images, int count, Arena *arena) {
    int own_count = sheet->work.experiment.images, next = 0;
    const int32_t *own = in_order_of_template(sheet->images, own_count, arena);
    const int32_t *theirs = in_order_of_template(images, count, arena);
    int32_t *places = NEW(arena, int32_t, count);
    for (int i = 0; i < count; i++) {
        Hash key = images[theirs[i]].template_key;
        while (next < own_count && sheet->images[own[next]].template_key < key)
            next++;
        bool found = next < own_count && sheet->images[own[next]].template_key == key;
        places[theirs[i]] = found ? own[next++] : -1;
    }
    return places;
}

bool sheet_open(Db *db, const Work *work, StoredImage *images, Arena *arena, Sheet *sheet,
                Error *error) {
    *sheet = (Sheet){*work, images, .pairs = pairs_of(&work->experiment, images, arena)};
    sheet->unknown = sheet->pairs.count;
    sheet->values = NEW(arena, float, sheet->pairs.count);
    sheet->states = NEW_ZEROED(arena, uint8_t, sheet->pairs.count);
    Borrowing own = {sheet, places_on(sheet, images, work->experiment.images, arena),
                     .state = SCORE_STORED};
    return db_scores_visit(db, work, take_score, &own, error) &&
           ((own.strangers == 0 &&
             sheet->pairs.count == work->experiment.genuine + work->experiment.impostor) ||
            FAIL(error, "%s: an unfinished experiment has other pairs than this program chooses",
                 db_path(db)));
}

bool sheet_borrow(Sheet *sheet, Db *lender, int64_t id, Arena *arena, Loan *loan, Error *error) {
    StoredImage *images;
    if (!db_work_get(lender, id, arena, &loan->work, error) ||
        !db_images(lender, &loan->work.experiment, arena, &images, error))
        return false;
    Borrowing borrowing = {sheet, places_on(sheet, images, loan->work.experiment.images, arena),
                           .state = SCORE_KNOWN};
    bool ok = db_scores_visit(lender, &loan->work, take_score, &borrowing, error);
    loan->taken = borrowing.taken;
    loan->absorbed = borrowing.strangers == 0;
    return ok;
}

void sheet_store(Sheet *sheet, Db *db, int64_t start, int64_t end) {
    ScoreWriter writer = {.db = db, .work = &sheet->work};
    for (int64_t place = start; place < end; place++) {
        if (sheet->states[place] != SCORE_KNOWN)
            continue;
        Pair pair = sheet->pairs.items[place];
        bool genuine = sheet->images[pair.probe].finger == sheet->images[pair.gallery].finger;
        score_writer_add(
            &writer, (ScoreRow){place, pair.probe, pair.gallery, genuine, sheet->values[place]});
        sheet->states[place] = SCORE_STORED;
    }
    score_writer_flush(&writer);
}
