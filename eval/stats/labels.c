#include "eval/stats/labels.h"

#include "eval/stats/stored.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED = 10 }; /* of each kind of finding in a dataset */

/* An impostor is suspect if it beats this share of the genuine scores, and lies so far beyond the
 * other impostors that an exponential tail would put one there in one dataset of CLEAN_DATASETS. */
static const double GENUINE_SHARE = 0.25, CLEAN_DATASETS = 10000;

typedef struct {
    Db *db;
    const Result *best;
    StoredImage *images;
    Arena *scratch, *arena; /* the findings go in `arena` */
    const char **findings;
    int count;
} Check;

static void report(Check *check, const char *finding) {
    *APPEND(check->arena, check->findings, check->count) =
        arena_printf(check->arena, "%s: %s", check->best->experiment->dataset, finding);
}

static void report_rest(Check *check, int total, const char *kind) {
    if (total > MOST_LISTED)
        report(check, arena_printf(check->scratch, "and %d more %s", total - MOST_LISTED, kind));
}

typedef struct {
    Hash hash;
    const StoredImage *image;
} Likeness;

/* Equal pixels give equal templates, whatever format they were saved in. */
static bool likeness_of(const Check *check, const StoredImage *image, Likeness *likeness,
                        Error *error) {
    *likeness = (Likeness){image->content, image};
    if (image->failure || check->best->experiment->origin != ORIGIN_BUILT_IN)
        return true;
    ArenaMark mark = arena_mark(check->scratch);
    Bytes packed;
    if (!db_template(check->db, image->template_key, check->scratch, &packed, error))
        return false;
    likeness->hash = hash_bytes(0, packed.data, packed.size);
    arena_release(check->scratch, mark);
    return true;
}

static int by_hash(const void *a, const void *b) {
    const Likeness *x = a, *y = b;
    return x->hash != y->hash ? (x->hash < y->hash ? -1 : 1) : (int)(x->image - y->image);
}

static bool find_duplicates(Check *check, Error *error) {
    int count = check->best->experiment->images, found = 0;
    Likeness *all = NEW(check->scratch, Likeness, count);
    for (int i = 0; i < count; i++)
        if (!likeness_of(check, &check->images[i], &all[i], error))
            return false;
    qsort(all, (size_t)count, sizeof *all, by_hash);
    for (int i = 1; i < count; i++) {
        const StoredImage *a = all[i - 1].image, *b = all[i].image;
        if (all[i].hash && all[i].hash == all[i - 1].hash && found++ < MOST_LISTED)
            report(check, arena_printf(check->scratch, "%s and %s are duplicates: the same image%s",
                                       a->name, b->name,
                                       a->finger == b->finger ? "" : ", under different fingers"));
    }
    report_rest(check, found, "duplicates");
    return true;
}

/* The score that this share of the genuine, or of the impostor, scores lie below. */
static double quantile(const Ranking *ranking, bool genuine, double share) {
    int64_t above =
        (int64_t)((1 - share) * (double)((genuine ? ranking->genuine : ranking->impostor) - 1));
    const Trial *trial = ranking->trials;
    while (trial_genuine(*trial) != genuine || above-- > 0)
        trial++;
    return trial->score;
}

/* The tail is measured between the median and the top tenth, which a few wrong labels leave be. */
static double suspect_above(const Ranking *ranking) {
    double median = quantile(ranking, false, 0.5), top_tenth = quantile(ranking, false, 0.9);
    double decay = (top_tenth - median) / log(0.5 / 0.1);
    double beyond = top_tenth + decay * log(0.1 * (double)ranking->impostor * CLEAN_DATASETS);
    return fmax(beyond, quantile(ranking, true, GENUINE_SHARE));
}

static int by_falling_score(const void *a, const void *b, void *values) {
    int64_t i = *(const int64_t *)a, j = *(const int64_t *)b;
    double x = ((const double *)values)[i], y = ((const double *)values)[j];
    return x != y ? (x < y ? 1 : -1) : (i > j) - (i < j);
}

static bool list_suspects(Check *check, double limit, double typical, Error *error) {
    Scores scores;
    if (!db_scores(check->db, check->best->experiment, check->scratch, &scores, error))
        return false;
    int64_t *suspects = NULL;
    int count = 0;
    for (int64_t i = 0; i < scores.count; i++)
        if (!scores.genuine[i] && scores.value[i] > limit)
            *APPEND(check->scratch, suspects, count) = i;
    if (count > 1)
        qsort_r(suspects, (size_t)count, sizeof *suspects, by_falling_score, scores.value);
    for (int i = 0; i < count && i < MOST_LISTED; i++)
        report(check, arena_printf(check->scratch,
                                   "%s and %s are labelled as different fingers but score like "
                                   "one: %.4g, where the median genuine score is %.4g",
                                   check->images[scores.probe[suspects[i]]].name,
                                   check->images[scores.gallery[suspects[i]]].name,
                                   scores.value[suspects[i]], typical));
    report_rest(check, count, "such pairs");
    return true;
}

static bool find_suspects(Check *check, Error *error) {
    ArenaMark mark = arena_mark(check->scratch);
    StoredRanking stored;
    if (!ranking_load(check->db, check->best->experiment, check->scratch, &stored, error))
        return false;
    double limit = suspect_above(&stored.ranking), top = quantile(&stored.ranking, false, 1);
    double typical = quantile(&stored.ranking, true, 0.5);
    arena_release(check->scratch, mark);
    return top <= limit || list_suspects(check, limit, typical, error);
}

/* The best of our own runs, as only they know the images; else the best that names them. */
static const Result *best_witness(const Block *block) {
    const Result *best = block_best_run(block);
    for (int i = 0; !best && i < block->count; i++)
        if (block->rows[i].experiment->images > 0)
            best = &block->rows[i];
    return best;
}

bool labels_check(Db *db, const Results *results, Arena *arena, const char ***findings, int *count,
                  Error *error) {
    Arena scratch = {0};
    ArenaMark empty = arena_mark(&scratch);
    Check check = {.db = db, .scratch = &scratch, .arena = arena};
    bool ok = true;
    for (int i = 0; ok && i < results->dataset_count; i++) {
        check.best = best_witness(&results->blocks[i]);
        ok =
            !check.best || (db_images(db, check.best->experiment, &scratch, &check.images, error) &&
                            find_duplicates(&check, error) && find_suspects(&check, error));
        arena_release(&scratch, empty);
    }
    arena_free(&scratch);
    *findings = check.findings;
    *count = check.count;
    return ok;
}
