/* A synthetic dataset as a folder of images. */
#include "dataset/folder.h"
#include "dataset/synth.h"
#include "image/io.h"

#include <stdlib.h>
#include <string.h>

static const char *image_name(long finger, long impression, Arena *arena) {
    return arena_printf(arena, SYNTHETIC_PREFIX "%ld_%ld.png", finger, impression);
}

static bool is_planned(const char *name, SynthPlan plan, Arena *arena) {
    if (!name_is_synthetic(name))
        return false;
    char *end;
    long finger = strtol(name + strlen(SYNTHETIC_PREFIX), &end, 10);
    long impression = *end ? strtol(end + 1, NULL, 10) : 0;
    return finger >= 1 && finger <= plan.fingers && impression >= 1 &&
           impression <= plan.impressions &&
           strcmp(name, image_name(finger, impression, arena)) == 0;
}

static bool check_no_other_images(const char *folder, SynthPlan plan, Arena *arena, Error *error) {
    Listing listing;
    if (!folder_list(folder, arena, &listing, error))
        return false;
    for (int i = 0; i < listing.image_count; i++)
        if (!is_planned(listing.images[i], plan, arena))
            return FAIL(error,
                        "%s already holds other images, such as %s, which would be mixed with the "
                        "new ones; choose a new or empty folder",
                        folder, listing.images[i]);
    return true;
}

static bool write_finger(const char *folder, const char *truth, SynthPlan plan, int index,
                         Arena *arena, Error *error) {
    const SynthFinger *finger = synth_finger(plan.seed, index, arena);
    for (int i = 0; i < plan.impressions; i++) {
        ArenaMark mark = arena_mark(arena);
        SynthImpression made = synth_impression(finger, i, arena);
        const char *name = image_name(index + 1, i + 1, arena);
        if (!image_write_png(made.grey, path_join(folder, name, arena), arena, error) ||
            !image_write_png(made.ridges, path_join(truth, name, arena), arena, error))
            return false;
        arena_release(arena, mark);
    }
    return true;
}

bool synth_write(const char *folder, SynthPlan plan, Arena *arena, Error *error) {
    const char *truth = path_join(folder, SYNTH_TRUTH_FOLDER, arena);
    if (!folder_make(folder, arena, error) || !check_no_other_images(folder, plan, arena, error) ||
        !folder_make(truth, arena, error))
        return false;
    _Atomic int failures = 0;
#pragma omp parallel
    {
        Arena scratch = {0};
        Error own;
#pragma omp for schedule(dynamic)
        for (int finger = 0; finger < plan.fingers; finger++) {
            if (!failures && !write_finger(folder, truth, plan, finger, &scratch, &own) &&
                failures++ == 0)
                *error = own;
            arena_release(&scratch, (ArenaMark){0});
        }
        arena_free(&scratch);
    }
    return failures == 0;
}
