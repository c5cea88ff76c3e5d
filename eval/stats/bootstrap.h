/* The bootstrap over fingers. Scores that share a finger are not independent, so a replicate draws
 * the fingers with replacement: if finger i is drawn m(i) times, its genuine scores count m(i)
 * times, and impostor scores between i and j count m(i) m(j) times.
 *
 * The draws depend only on the number of fingers. Rankings that number their fingers alike are
 * therefore resampled alike, and their replicates can be subtracted. */
#pragma once

#include "eval/stats/ranking.h"

enum { REPLICATES = 1024 };

/* The EER of each replicate; NaN for one that drew no genuine or no impostor pair. */
typedef struct {
    float eers[REPLICATES];
} Replicates;

void bootstrap_eers(const Ranking *ranking, int finger_count, Arena *arena, Replicates *replicates);

/* How often one replicate draws each finger. */
void bootstrap_draw(int replicate, int finger_count, int32_t *times);

typedef struct {
    double mean, variance;
} Moments;

/* Of a's EER; or, unless b is NULL, of a's less b's. */
Moments bootstrap_moments(const Replicates *a, const Replicates *b);
