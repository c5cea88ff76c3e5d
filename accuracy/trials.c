#include "accuracy/accuracy.h"

#include "core/hash.h"
#include "core/numeric.h"
#include "core/random.h"
#include "dataset/dataset.h"
#include "eval/run/dataset_scale.h"
#include "eval/specimen.h"
#include "image/io.h"
#include "image/scale.h"
#include "image/turn.h"

static bool alter(const char *from, const char *to, Alteration alteration, Arena *arena,
                  Error *error) {
    Image image;
    if (!image_read(from, arena, &image, error))
        return false;
    Random random = {hash_bytes(0, image.pixels, image_area(image))};
    if (alteration.turn)
        image = image_turned(image, random_between(&random, -PI, PI), arena);
    return image_write_png(image_rescale(image, alteration.scale, arena), to, arena, error);
}

/* Points the samples at altered copies in a folder, so that they go the way of a user's files. */
static bool alter_all(Dataset *dataset, Alteration alteration, const char *folder, Arena *arena,
                      Error *error) {
    for (int i = 0; i < dataset->sample_count; i++) {
        const char *copy = arena_printf(arena, "%s/%d.png", folder, i);
        ArenaMark mark = arena_mark(arena);
        if (!alter(dataset->samples[i].path, copy, alteration, arena, error))
            return false;
        arena_release(arena, mark);
        dataset->samples[i].path = copy;
    }
    return true;
}

/* NULL for an image that failed. */
static bool prepare_all(const Dataset *dataset, const double *scales, const Prepared **prepared,
                        Arena *arena, Error *error) {
    EnhancerSpec spec;
    const Matcher *matcher;
    Arena scratch = {0};
    bool ok =
        enhancer_parse(DEFAULT_ENHANCER, &spec, error) && matcher_find("elastic", &matcher, error);
    for (int i = 0; ok && i < dataset->sample_count; i++) {
        Image image;
        arena_release(&scratch, (ArenaMark){0});
        ok = image_read(dataset->samples[i].path, &scratch, &image, error);
        if (!ok)
            break;
        Specimen specimen = specimen_of(image, scales[i], NULL, &scratch);
        specimen_enhance(&specimen, &spec, NULL, &scratch);
        specimen_extract(&specimen, NULL, &scratch);
        prepared[i] = specimen.matchable ? matcher->prepare(&specimen.template, arena) : NULL;
    }
    arena_free(&scratch);
    return ok;
}

static bool compare_all(const Dataset *dataset, Arena *arena, Trials *trials, Error *error) {
    const double *scales = dataset_scales(dataset, 0, arena);
    int images = dataset->sample_count;
    *trials =
        (Trials){dataset->name, scales[0], NEW(arena, PairTrial, images * (images - 1) / 2), 0};
    ArenaMark mark = arena_mark(arena);
    const Prepared **prepared = NEW(arena, const Prepared *, images);
    if (!prepare_all(dataset, scales, prepared, arena, error))
        return false;
    for (int i = 0; i < images; i++)
        for (int j = i + 1; j < images; j++)
            trials->items[trials->count++] = (PairTrial){
                prepared[i] && prepared[j] ? elastic_terms(prepared[i], prepared[j], arena)
                                           : (Terms){0},
                dataset->samples[i].finger == dataset->samples[j].finger};
    arena_release(arena, mark);
    return true;
}

bool trials_measure(const char *path, Alteration alteration, Arena *arena, Trials *trials,
                    Error *error) {
    Dataset dataset;
    if (!dataset_open(path, arena, &dataset, error))
        return false;
    if (alteration.scale == 1 && !alteration.turn)
        return compare_all(&dataset, arena, trials, error);
    const char *folder;
    if (!folder_make_temporary(arena, &folder, error))
        return false;
    bool ok = alter_all(&dataset, alteration, folder, arena, error) &&
              compare_all(&dataset, arena, trials, error);
    folder_remove(folder);
    return ok;
}

void trials_score(const Trials *trials, const Weights *weights, bool genuine, double **scores,
                  int *count, Arena *arena) {
    for (int i = 0, best; i < trials->count; i++)
        if (trials->items[i].genuine == genuine)
            *APPEND(arena, *scores, *count) =
                elastic_score(&trials->items[i].terms, weights->of, &best);
}

Rates trials_rates(const Trials *trials, const Weights *weights, Arena *arena) {
    double *genuine = NULL, *impostor = NULL;
    int genuine_count = 0, impostor_count = 0;
    trials_score(trials, weights, true, &genuine, &genuine_count, arena);
    trials_score(trials, weights, false, &impostor, &impostor_count, arena);
    return rates_of_scores(genuine, genuine_count, impostor, impostor_count, arena);
}
