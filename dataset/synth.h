/* Synthetic fingers: the built-in data of the demo and the tests. */
#pragma once

#include "core/error.h"
#include "image/image.h"

typedef struct SynthFinger SynthFinger;

typedef struct {
    Image grey;   /* at the working scale */
    Image ridges; /* the true ridge map, VALLEY where the finger did not touch */
} SynthImpression;

/* The same numbers always give the same finger and the same impression. Both count from 0. */
const SynthFinger *synth_finger(uint64_t seed, int finger, Arena *arena);
SynthImpression synth_impression(const SynthFinger *finger, int impression, Arena *arena);

typedef struct {
    uint64_t seed;
    int fingers, impressions;
} SynthPlan;

/* The true ridge maps go in this subfolder, which being hidden is no part of the dataset. */
#define SYNTH_TRUTH_FOLDER ".truth"

/* Writes synthetic-F_I.png for each finger and impression, both counted from 1, on all threads.
 * Refuses a folder that holds other images, which would join the dataset unnoticed. */
bool synth_write(const char *folder, SynthPlan plan, Arena *arena, Error *error);
