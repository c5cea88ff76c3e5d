#include "eval/exchange/score_set.h"

#include "core/numeric.h"
#include "eval/exchange/fingers.h"
#include "eval/stats/ranking.h"

#include <math.h>
#include <string.h>

enum { FIRST_SLOTS = 256 };

/* Scores are reversed if the area under their ROC curve is this far below a half; or less far, if
 * there are so many that chance cannot explain it. */
static const double REVERSED_AREA = 0.1;

static int32_t *slot_of(const ScoreSet *set, const char *name) {
    size_t at = hash_text(0, name) & (set->slot_count - 1);
    while (set->slots[at] && strcmp(set->images[set->slots[at] - 1].name, name) != 0)
        at = (at + 1) & (set->slot_count - 1);
    return &set->slots[at];
}

static void grow_slots(ScoreSet *set) {
    set->slot_count = set->slot_count ? 2 * set->slot_count : FIRST_SLOTS;
    set->slots = NEW_ZEROED(set->arena, int32_t, set->slot_count);
    for (int i = 0; i < set->image_count; i++)
        *slot_of(set, set->images[i].name) = i + 1;
}

static int32_t image_named(ScoreSet *set, const char *name) {
    if (2 * (size_t)set->image_count >= set->slot_count)
        grow_slots(set);
    int32_t *slot = slot_of(set, name);
    if (!*slot) {
        *APPEND(set->arena, set->images, set->image_count) =
            (StoredImage){.name = arena_printf(set->arena, "%s", name), .finger = -1};
        *slot = set->image_count;
    }
    return *slot - 1;
}

void score_set_add(ScoreSet *set, const char *probe, const char *gallery, bool genuine,
                   double score) {
    Scores *scores = &set->scores;
    size_t at = (size_t)scores->count++;
    scores->value = arena_grow(set->arena, scores->value, at, sizeof(double));
    scores->genuine = arena_grow(set->arena, scores->genuine, at, sizeof(bool));
    scores->value[at] = score;
    scores->genuine[at] = genuine;
    set->unnamed += !*probe || !*gallery;
    if (set->unnamed)
        return;
    scores->probe = arena_grow(set->arena, scores->probe, at, sizeof(int32_t));
    scores->gallery = arena_grow(set->arena, scores->gallery, at, sizeof(int32_t));
    scores->probe[at] = image_named(set, probe);
    scores->gallery[at] = image_named(set, gallery);
}

/* If every genuine pair has one name on both sides, the names are those of fingers. */
static bool names_are_images(Scores scores) {
    for (int64_t i = 0; i < scores.count; i++)
        if (scores.genuine[i] && scores.probe[i] != scores.gallery[i])
            return true;
    return false;
}

/* Whether each pair of two images also stands the other way round, with the same score. */
static bool is_mirrored(Scores scores) {
    Hash balance = 0;
    for (int64_t i = 0; i < scores.count; i++) {
        int probe = scores.probe[i], gallery = scores.gallery[i];
        Hash pair = (Hash)min_int(probe, gallery) << 32 | (Hash)max_int(probe, gallery);
        Hash row =
            hash_bytes(hash_number(scores.genuine[i], pair), &scores.value[i], sizeof(double));
        balance += probe < gallery ? row : probe > gallery ? -row : 0;
    }
    return balance == 0;
}

/* The diagonal of a full score matrix is no test of anything. The second half of a symmetric one
 * changes no rate, but would pass for twice the evidence. */
static void drop_redundant(ScoreSet *set) {
    Scores *scores = &set->scores;
    bool mirrored = is_mirrored(*scores);
    int64_t kept = 0;
    for (int64_t i = 0; i < scores->count; i++) {
        bool self = scores->genuine[i] && scores->probe[i] == scores->gallery[i];
        bool repeat = mirrored && scores->probe[i] > scores->gallery[i];
        set->self_comparisons += self;
        set->repeats += repeat;
        if (self || repeat)
            continue;
        scores->probe[kept] = scores->probe[i];
        scores->gallery[kept] = scores->gallery[i];
        scores->genuine[kept] = scores->genuine[i];
        scores->value[kept++] = scores->value[i];
    }
    scores->count = kept;
}

static double area_under_roc(const Ranking *ranking) {
    double area = 0;
    OperatingPoint point = point_above_all(ranking);
    for (OperatingPoint before = point; point_lower(ranking, &point); before = point)
        area += (point.fmr - before.fmr) * (1 - (point.fnmr + before.fnmr) / 2);
    return area;
}

static bool check_ranking(const Ranking *ranking, bool distances, Error *error) {
    if (!ranking->genuine || !ranking->impostor)
        return FAIL(error, "no %s scores; error rates need both kinds",
                    ranking->genuine ? "impostor" : "genuine");
    double chance = 1 / sqrt(fmin((double)ranking->genuine, (double)ranking->impostor));
    if (area_under_roc(ranking) >= 0.5 - fmin(REVERSED_AREA, chance))
        return true;
    return FAIL(error,
                "the scores look reversed: impostor pairs are more alike than genuine ones. "
                "%s. Otherwise check the labels, or that the genuine file comes first",
                distances ? "If higher means more alike, leave out --distance"
                          : "If lower means more alike, add --distance");
}

static bool check_scores(Scores scores, bool distances, Error *error) {
    Arena scratch = {0};
    Trial *trials = NEW(&scratch, Trial, scores.count);
    for (int64_t i = 0; i < scores.count; i++)
        trials[i] = (Trial){scores.value[i], 0, !scores.genuine[i]};
    Ranking ranking = ranking_of(trials, scores.count, &scratch);
    bool ok = check_ranking(&ranking, distances, error);
    arena_free(&scratch);
    return ok;
}

bool score_set_finish(ScoreSet *set, bool distances, Error *error) {
    for (int64_t i = 0; distances && i < set->scores.count; i++)
        set->scores.value[i] = 0 - set->scores.value[i];
    if (set->unnamed)
        set->image_count = 0;
    if (set->image_count > 0) {
        if (names_are_images(set->scores))
            drop_redundant(set);
        fingers_infer(set->images, set->image_count, set->scores, set->arena);
    }
    return check_scores(set->scores, distances, error) || FAIL_IN(error, set->files);
}
