/* Synthetic fingers: the built-in data of the demo and the tests. */
#pragma once

#include "image/image.h"

typedef struct SynthFinger SynthFinger;

typedef struct {
    Image grey;   /* at the working scale */
    Image ridges; /* the true ridge map, VALLEY where the finger did not touch */
} SynthImpression;

/* The same numbers always give the same finger and the same impression. Both count from 0. */
const SynthFinger *synth_finger(uint64_t seed, int finger, Arena *arena);
SynthImpression synth_impression(const SynthFinger *finger, int impression, Arena *arena);
