/* Which pairs of a dataset's images are compared. */
#pragma once

#include "core/hash.h"
#include "dataset/dataset.h"

typedef enum {
    PAIRS_ALL, /* every unordered pair */
    PAIRS_FVC, /* every genuine pair, and impostors between first impressions only */
} Protocol;

/* Indices of samples, probe < gallery. */
typedef struct {
    int32_t probe, gallery;
} Pair;

/* In order of probe, then gallery. */
typedef struct {
    Pair *items;
    int64_t count, genuine, impostor;
    int64_t impostors_possible; /* more than `impostor` if they were sampled */
} Pairs;

/* The counts alone, without items, in linear time. */
Pairs pairs_count(const Dataset *dataset, Protocol protocol, int64_t most_impostors);

/* Past `most_impostors`, keeps the impostor pairs whose two `contents` (one per sample) hash
 * lowest, so that a new image leaves most of the sample in place. */
Pairs pairs_choose(const Dataset *dataset, const Hash *contents, Protocol protocol,
                   int64_t most_impostors, Arena *arena);
