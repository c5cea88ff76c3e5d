#include "eval/exchange/fingers.h"

#include "dataset/labels.h"
#include "dataset/rules.h"

#include <stdlib.h>
#include <string.h>

static bool agrees_with_labels(const StoredImage *images, Scores scores) {
    for (int64_t i = 0; i < scores.count; i++)
        if ((images[scores.probe[i]].finger == images[scores.gallery[i]].finger) !=
            scores.genuine[i])
            return false;
    return true;
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(StoredImage *const *)a)->name, (*(StoredImage *const *)b)->name);
}

typedef struct {
    StoredImage *images, **by_name;
    int count;
    Scores scores;
} Inference;

static bool try_reading(const Inference *inference, Dataset reading) {
    if (first_unlabelled(&reading))
        return false;
    for (int i = 0; i < reading.sample_count; i++) {
        const Sample *sample = &reading.samples[i];
        const StoredImage *key = &(StoredImage){.name = sample->name};
        StoredImage **image = bsearch(&key, inference->by_name, (size_t)inference->count,
                                      sizeof(StoredImage *), by_name);
        (*image)->finger = sample->finger;
        (*image)->finger_name = reading.fingers[sample->finger];
    }
    return agrees_with_labels(inference->images, inference->scores);
}

static bool read_from_names(StoredImage *images, int count, Scores scores, Arena *arena) {
    Inference inference = {images, NEW(arena, StoredImage *, count), count, scores};
    Listing listing = {.images = NEW(arena, const char *, count), .image_count = count};
    for (int i = 0; i < count; i++) {
        inference.by_name[i] = &images[i];
        listing.images[i] = images[i].name;
    }
    qsort(inference.by_name, (size_t)count, sizeof(StoredImage *), by_name);
    Names names = names_split(&listing, arena);
    Dataset reading;
    if (names_by_scheme(names, arena, &reading) && try_reading(&inference, reading))
        return true;
    for (Rule rule = 0; rule < RULES; rule++)
        if (try_reading(&inference, names_by_rule(names, rule, arena)))
            return true;
    return false;
}

static int root_of(int *parents, int image) {
    while (parents[image] != image)
        image = parents[image] = parents[parents[image]];
    return image;
}

/* Names that seldom recur are row numbers, and would pass every pair off as a finger of its own. */
static bool read_from_links(StoredImage *images, int count, Scores scores, Arena *arena) {
    if (count > scores.count)
        return false;
    int *parents = NEW(arena, int, count), fingers = 0;
    for (int i = 0; i < count; i++)
        parents[i] = i;
    for (int64_t i = 0; i < scores.count; i++)
        if (scores.genuine[i]) {
            int root = root_of(parents, scores.probe[i]);
            parents[root_of(parents, scores.gallery[i])] = root;
        }
    for (int i = 0; i < count; i++)
        if (parents[i] == i)
            images[i].finger = fingers++;
    for (int i = 0; i < count; i++) {
        const StoredImage *root = &images[root_of(parents, i)];
        images[i] =
            (StoredImage){images[i].name, .finger = root->finger, .finger_name = root->name};
    }
    return agrees_with_labels(images, scores);
}

void fingers_infer(StoredImage *images, int count, Scores scores, Arena *arena) {
    if (read_from_names(images, count, scores, arena) ||
        read_from_links(images, count, scores, arena))
        return;
    for (int i = 0; i < count; i++)
        images[i] = (StoredImage){images[i].name, .finger = -1};
}
