/* A synthetic finger's skin, from which each of its impressions is taken. */
#pragma once

#include "core/random.h"
#include "dataset/synth.h"
#include "image/plane.h"

/* Pixels at 500 dpi: more than any one impression shows. */
enum { SKIN_WIDTH = 384, SKIN_HEIGHT = 464 };

struct SynthFinger {
    uint64_t seed;
    Plane relief;                  /* about 1 on ridges and -1 in valleys */
    Plane marks;                   /* depth of pores and creases, in the same unit */
    float half_width, half_height; /* of the part that touches, in pixels */
    float wear;                    /* from 0 for good skin to 1 */
};

/* Smooth noise with mean 0 and deviation about 1, whose features are some `grain` pixels wide. */
Plane noise_plane(int width, int height, int grain, Random *random, Arena *arena);

/* Adds a slightly bent groove somewhere, within about `most_tilt` radians of level. */
void add_groove(Plane depths, float most_tilt, Random *random);

/* Adds a round pit. */
void add_pit(Plane depths, float x, float y, float radius, float depth);
