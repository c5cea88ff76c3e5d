#include "eval/stats/stored.h"

#include "core/random.h"
#include "dataset/dataset.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_EXTENSION = 4 };

/* An image as any program that scored it would know it. */
typedef struct {
    const char *stem;
    int finger; /* as stored, then renumbered */
    bool compared;
    Hash hash;
} Identity;

/* The length of the folders with which every name starts. */
static size_t common_folder(const StoredImage *images, int count) {
    const char *first = images[0].name;
    size_t length = strlen(first);
    for (int i = 1; i < count; i++)
        while (strncmp(images[i].name, first, length) != 0)
            length--;
    while (length > 0 && !strchr("/\\", first[length - 1]))
        length--;
    return length;
}

/* In `12.3`, what follows the dot is an impression, not an extension. */
static const char *stem_of(const char *name, Arena *arena) {
    const char *extension = path_extension(name);
    bool drop = isalpha((unsigned char)*extension) && strlen(extension) <= LONGEST_EXTENSION;
    return drop ? arena_printf(arena, "%.*s", (int)(extension - 1 - name), name) : name;
}

static Identity *identify(const StoredImage *images, int count, Scores scores, Arena *arena) {
    Identity *identities = NEW(arena, Identity, count);
    size_t folder = common_folder(images, count);
    for (int i = 0; i < count; i++)
        identities[i] =
            (Identity){.stem = stem_of(images[i].name + folder, arena), .finger = images[i].finger};
    for (int64_t i = 0; i < scores.count; i++)
        identities[scores.probe[i]].compared = identities[scores.gallery[i]].compared = true;
    return identities;
}

static int by_stem(const void *a, const void *b) {
    return strverscmp((*(Identity *const *)a)->stem, (*(Identity *const *)b)->stem);
}

/* Gives the number of fingers that take part in some pair. */
static int renumber_fingers(Identity *identities, int count, int fingers, Arena *arena) {
    Identity **order = NEW(arena, Identity *, count);
    for (int i = 0; i < count; i++)
        order[i] = &identities[i];
    qsort(order, (size_t)count, sizeof(Identity *), by_stem);
    int *numbers = NEW_ZEROED(arena, int, fingers), used = 0; /* from 1 */
    for (int i = 0; i < count; i++) {
        if (!order[i]->compared)
            continue;
        int *number = &numbers[order[i]->finger];
        if (!*number)
            *number = ++used;
        order[i]->finger = *number - 1;
    }
    return used;
}

static Hash hash_pairs(Identity *identities, int count, Scores scores) {
    for (int i = 0; i < count; i++)
        identities[i].hash = hash_text((Hash)identities[i].finger, identities[i].stem);
    Hash sum = 0;
    for (int64_t i = 0; i < scores.count; i++) {
        Hash both = identities[scores.probe[i]].hash + identities[scores.gallery[i]].hash;
        sum += random_bits(&(Random){both + scores.genuine[i]});
    }
    return sum | 1;
}

static int count_mated(const Trial *trials, int64_t count, int fingers, Arena *arena) {
    bool *mated = NEW_ZEROED(arena, bool, fingers);
    int total = 0;
    for (int64_t i = 0; i < count; i++)
        if (trial_genuine(trials[i]) && !mated[trials[i].finger]) {
            mated[trials[i].finger] = true;
            total++;
        }
    return total;
}

static void name_fingers(const Experiment *experiment, const StoredImage *images, Scores scores,
                         Trial *trials, Arena *arena, StoredRanking *stored) {
    Identity *identities = identify(images, experiment->images, scores, arena);
    if (experiment->fingers > 0) {
        stored->fingers =
            renumber_fingers(identities, experiment->images, experiment->fingers, arena);
        for (int64_t i = 0; i < scores.count; i++)
            trials[i] = (Trial){scores.value[i], identities[scores.probe[i]].finger,
                                identities[scores.gallery[i]].finger};
        stored->fingers_with_mates = count_mated(trials, scores.count, stored->fingers, arena);
    }
    for (int i = 0; i < experiment->images; i++)
        stored->synthetic |= name_is_synthetic(images[i].name);
    stored->pairs = hash_pairs(identities, experiment->images, scores);
}

bool ranking_load(Db *db, const Experiment *experiment, Arena *arena, StoredRanking *stored,
                  Error *error) {
    int64_t count = experiment->genuine + experiment->impostor;
    Trial *trials = NEW(arena, Trial, count);
    ArenaMark mark = arena_mark(arena);
    Scores scores;
    StoredImage *images;
    bool ok;
#pragma omp critical(ranking_load)
    ok = db_scores(db, experiment, arena, &scores, error) &&
         db_images(db, experiment, arena, &images, error);
    if (!ok)
        return false;
    if (scores.count != count)
        return FAIL(error, "%s: scores of %s on %s are missing", db_path(db), experiment->enhancer,
                    experiment->dataset);
    *stored = (StoredRanking){0};
    for (int64_t i = 0; i < count; i++)
        trials[i] = (Trial){scores.value[i], 0, !scores.genuine[i]};
    if (experiment->images > 0)
        name_fingers(experiment, images, scores, trials, arena, stored);
    arena_release(arena, mark);
    stored->ranking = ranking_of(trials, count, arena);
    return true;
}
