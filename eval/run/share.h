/* The part of one dataset and one enhancer that falls to a shard. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int part, parts; /* `part` counts from 0, and is -1 for a shard that has none */
    /* The images are divided, and `merge` does the matching. Otherwise the pairs are divided. */
    bool by_images;
} Share;

#define WHOLE_SHARE ((Share){0, 1, false})

/* The share's part of `count` things runs from share_start to share_end. */
static inline int64_t share_start(Share share, int64_t count) {
    return share.part < 0 ? 0 : count * share.part / share.parts;
}

static inline int64_t share_end(Share share, int64_t count) {
    return count * (share.part + 1) / share.parts;
}
