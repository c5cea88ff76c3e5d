/* Replicates run side by side in vector lanes, down the ranking from its top, and stop where their
 * error rates cross. Most impostor scores lie below that, and are never touched. */
#include "eval/stats/bootstrap.h"

#include "core/numeric.h"
#include "core/random.h"

enum { LANES = 64, SEED = 2002, FEWEST_TRIALS_FOR_THREADS = 100000 };

typedef struct {
    int32_t at[LANES];
} Lanes;

/* All the trials between two fingers, or within one. */
typedef struct {
    int32_t finger, other, trials;
} Link;

typedef struct {
    const Link *items;
    int64_t count;
} Links;

/* Each trial's other finger, grouped by its first. `ends` receives where each group ends. */
static const int32_t *group_by_finger(const Ranking *ranking, int finger_count, int64_t *ends,
                                      Arena *arena) {
    for (int64_t i = 0; i < ranking->count; i++)
        ends[ranking->trials[i].finger]++;
    for (int64_t finger = 0, start = 0; finger < finger_count; finger++) {
        int64_t size = ends[finger];
        ends[finger] = start;
        start += size;
    }
    int32_t *others = NEW(arena, int32_t, ranking->count);
    for (int64_t i = 0; i < ranking->count; i++)
        others[ends[ranking->trials[i].finger]++] = ranking->trials[i].other;
    return others;
}

static Links links_of(const Ranking *ranking, int finger_count, Arena *arena) {
    int64_t *ends = NEW_ZEROED(arena, int64_t, finger_count);
    const int32_t *others = group_by_finger(ranking, finger_count, ends, arena);
    int64_t possible = (int64_t)finger_count * finger_count, count = 0;
    Link *links = NEW(arena, Link, possible < ranking->count ? possible : ranking->count);
    Link **latest = NEW_ZEROED(arena, Link *, finger_count); /* by the other finger */
    for (int64_t finger = 0, i = 0; finger < finger_count; finger++)
        for (; i < ends[finger]; i++) {
            Link **link = &latest[others[i]];
            if (!*link || (*link)->finger != finger) {
                *link = &links[count++];
                **link = (Link){(int32_t)finger, others[i], 0};
            }
            (*link)->trials++;
        }
    return (Links){links, count};
}

/* The two error counts of each replicate, and what is known so far of where the rates cross. */
typedef struct {
    Lanes false_matches, false_non_matches;
    float genuine[LANES], impostor[LANES];
    /* FNMR + FMR, times both totals, at the two thresholds that the EER chooses between */
    float above[LANES], below[LANES];
    Lanes uncrossed;
} Descent;

INLINE void add_pairs(Lanes *restrict genuine, Lanes *restrict impostor, const Lanes *drawn,
                      Link link, int genuine_sign) {
    const int32_t *finger = drawn[link.finger].at, *other = drawn[link.other].at;
    if (link.finger == link.other)
        for (int lane = 0; lane < LANES; lane++)
            genuine->at[lane] += genuine_sign * link.trials * finger[lane];
    else
        for (int lane = 0; lane < LANES; lane++)
            impostor->at[lane] += link.trials * finger[lane] * other[lane];
}

INLINE void start_descent(Descent *descent, Links links, const Lanes *drawn) {
    Lanes genuine = {0}, impostor = {0};
    for (int64_t i = 0; i < links.count; i++)
        add_pairs(&genuine, &impostor, drawn, links.items[i], 1);
    *descent = (Descent){.false_non_matches = genuine};
    for (int lane = 0; lane < LANES; lane++) {
        descent->genuine[lane] = (float)genuine.at[lane];
        descent->impostor[lane] = (float)impostor.at[lane];
        descent->uncrossed.at[lane] = 1;
    }
}

/* Records the present threshold; false once every replicate has crossed. */
INLINE bool note_threshold(Descent *descent) {
    int uncrossed = 0;
    for (int lane = 0; lane < LANES; lane++) {
        float fnmr = (float)descent->false_non_matches.at[lane] * descent->impostor[lane];
        float fmr = (float)descent->false_matches.at[lane] * descent->genuine[lane];
        descent->above[lane] = fnmr >= fmr ? fnmr + fmr : descent->above[lane];
        descent->below[lane] = descent->uncrossed.at[lane] ? fnmr + fmr : descent->below[lane];
        uncrossed |= descent->uncrossed.at[lane] = fnmr > fmr;
    }
    return uncrossed;
}

KERNEL(descend, (const Ranking *ranking, Links links, const Lanes *drawn, float *eers),
       (ranking, links, drawn, eers)) {
    Descent descent;
    start_descent(&descent, links, drawn);
    const Trial *trial = ranking->trials, *end = trial + ranking->count;
    while (note_threshold(&descent) && trial < end)
        for (double threshold = trial->score; trial < end && trial->score == threshold; trial++)
            add_pairs(&descent.false_non_matches, &descent.false_matches, drawn,
                      (Link){trial->finger, trial->other, 1}, -1);
    for (int lane = 0; lane < LANES; lane++) {
        float both = descent.genuine[lane] * descent.impostor[lane];
        float sum = min_float(descent.above[lane], descent.below[lane]);
        eers[lane] = both > 0 ? sum / both / 2 : NAN;
    }
}

void bootstrap_draw(int replicate, int finger_count, int32_t *times) {
    Random seeder = {(uint64_t)SEED * REPLICATES + (uint64_t)replicate};
    Random random = {random_bits(&seeder)};
    for (int finger = 0; finger < finger_count; finger++)
        times[finger] = 0;
    for (int draw = 0; draw < finger_count; draw++)
        times[random_below(&random, finger_count)]++;
}

static const Lanes *draw_lanes(int first_replicate, int finger_count, Arena *arena) {
    Lanes *drawn = NEW(arena, Lanes, finger_count);
    int32_t *times = NEW(arena, int32_t, finger_count);
    for (int lane = 0; lane < LANES; lane++) {
        bootstrap_draw(first_replicate + lane, finger_count, times);
        for (int finger = 0; finger < finger_count; finger++)
            drawn[finger].at[lane] = times[finger];
    }
    return drawn;
}

void bootstrap_eers(const Ranking *ranking, int finger_count, Arena *arena,
                    Replicates *replicates) {
    ArenaMark mark = arena_mark(arena);
    Links links = links_of(ranking, finger_count, arena);
#pragma omp parallel if (ranking->count >= FEWEST_TRIALS_FOR_THREADS)
    {
        Arena scratch = {0};
        ArenaMark empty = arena_mark(&scratch);
#pragma omp for schedule(dynamic)
        for (int first = 0; first < REPLICATES; first += LANES) {
            const Lanes *drawn = draw_lanes(first, finger_count, &scratch);
            descend(ranking, links, drawn, &replicates->eers[first]);
            arena_release(&scratch, empty);
        }
        arena_free(&scratch);
    }
    arena_release(arena, mark);
}

Moments bootstrap_moments(const Replicates *a, const Replicates *b) {
    double sum = 0, squares = 0, count = 0;
    for (int i = 0; i < REPLICATES; i++) {
        double value = (double)a->eers[i] - (b ? b->eers[i] : 0);
        if (isnan(value))
            continue;
        sum += value;
        squares += value * value;
        count++;
    }
    return (Moments){sum / count, fmax(squares - sum * sum / count, 0) / (count - 1)};
}
