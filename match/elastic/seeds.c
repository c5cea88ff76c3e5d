#include "match/elastic/seeds.h"

enum { MOST_CANDIDATES = 64, SUPPORT_ROUNDS = 2 };

static const float QUALITY_WEIGHT = 0.16f; /* in a couple's rank, against a likeness of 1 */
static const float COMMONNESS_WEIGHT = 0.5f;
static const float RANK_FLOOR = 0.1f;
static const float SLACK = 9.5f;          /* px by which two couples may disagree */
static const float SLACK_STRETCH = 0.12f; /* and more for each px between them */
static const float SLACK_ANGLE = 0.6f;    /* radians */
static const float FADING = 130.0f;       /* px at which agreement counts half */
static const float SAME_SEED = 0.1f;      /* agreement above which a couple is no new start */
static const float WEAKEST_SEED = 0.2f;   /* of the best seed's support */

typedef struct {
    _Alignas(sizeof(Floats)) Couple couples[MOST_CANDIDATES];
    float ax[MOST_CANDIDATES], ay[MOST_CANDIDATES], bx[MOST_CANDIDATES], by[MOST_CANDIDATES];
    float cos[MOST_CANDIDATES], sin[MOST_CANDIDATES]; /* of the turn */
    float rank[MOST_CANDIDATES];                      /* 0 for those that pad the count */
    int count;                                        /* a multiple of LANES */
} Candidates;

/* Likeness counts for more between good minutiae, and for less where either is like many. */
KERNEL(rank_couples, (float *restrict ranks, Comparison c), (ranks, c)) {
    int columns = c.b->padded;
    float of_column[MOST_LANDMARKS] = {0};
    for (int i = 0; i < c.a->count; i++)
        for (int j = 0; j < columns; j++)
            of_column[j] += c.likeness[i * columns + j];
    for (int j = 0; j < columns; j++) {
        float own =
            QUALITY_WEIGHT * c.b->quality[j] - COMMONNESS_WEIGHT / (float)c.a->count * of_column[j];
        of_column[j] = j < c.b->count ? RANK_FLOOR + own : -INFINITY;
    }
    for (int i = 0; i < c.a->count; i++) {
        const float *row = c.likeness + i * columns;
        float of_row = QUALITY_WEIGHT * c.a->quality[i] -
                       COMMONNESS_WEIGHT / (float)c.b->count * sum_of(row, columns);
        for (int j = 0; j < columns; j++)
            ranks[i * columns + j] = row[j] + of_row + of_column[j];
    }
}

static void choose_candidates(Candidates *k, Comparison c, Arena *scratch) {
    float *ranks = NEW(scratch, float, c.a->count *c.b->padded);
    rank_couples(ranks, c);
    int found = couples_highest(c, ranks, MOST_CANDIDATES, k->couples, scratch);
    k->count = round_up(found, LANES);
    for (int n = 0; n < k->count; n++) {
        Couple couple = k->couples[n] = k->couples[n < found ? n : 0];
        int i = couple.first, j = couple.second;
        k->ax[n] = c.a->x[i];
        k->ay[n] = c.a->y[i];
        k->bx[n] = c.b->x[j];
        k->by[n] = c.b->y[j];
        k->sin[n] = c.b->direction[j] - c.a->direction[i];
        k->rank[n] = n < found ? ranks[i * c.b->padded + j] : 0;
    }
}

/* From 0 to 1: whether the step from couple m to couple n in a, turned, is the step in b. */
INLINE float agreement(const Candidates *k, int m, int n, float least_cos) {
    float ux = k->ax[n] - k->ax[m], uy = k->ay[n] - k->ay[m];
    float vx = k->bx[n] - k->bx[m], vy = k->by[n] - k->by[m];
    float c = (k->cos[n] + k->cos[m]) / 2, s = (k->sin[n] + k->sin[m]) / 2;
    float ex = vx - (c * ux - s * uy), ey = vy - (s * ux + c * uy), span = ux * ux + uy * uy;
    float allowed = SLACK * SLACK + SLACK_STRETCH * SLACK_STRETCH * span;
    float near = max_float(allowed - (ex * ex + ey * ey), 0) /
                 (allowed * (1 + span * (1 / (FADING * FADING))));
    float parallel = max_float(c * c + s * s - least_cos, 0) * (1 / (1 - least_cos));
    return min_float(span, vx * vx + vy * vy) > 0 ? near * parallel : 0;
}

/* The table is symmetric, so a row is filled only as far as the end of its own group of lanes. */
KERNEL(measure_agreement, (float *restrict table, Candidates *restrict k), (table, k)) {
    for (int n = 0; n < k->count; n++) {
        k->cos[n] = quick_cos(k->sin[n]);
        k->sin[n] = quick_sin(k->sin[n]);
    }
    float least_cos = (1 + quick_cos(SLACK_ANGLE)) / 2;
    for (int m = 0; m < k->count; m++)
        for (int start = 0; start <= m; start += LANES)
#pragma omp simd
            for (int n = start; n < start + LANES; n++)
                table[m * k->count + n] = agreement(k, m, n, least_cos);
}

/* A couple's support is its rank times the support of those that agree with it. */
KERNEL(gather_support, (float *restrict support, const float *table, const Candidates *k),
       (support, table, k)) {
    const float unsupported = 0.01f;
    for (int n = 0; n < k->count; n++)
        support[n] = k->rank[n];
    for (int round = 0; round < SUPPORT_ROUNDS; round++) {
        float sums[MOST_CANDIDATES] = {0};
        for (int m = 0; m < k->count; m++) {
            const float *row = table + m * k->count;
            int own = m / LANES * LANES;
            Floats earlier = {0};
            for (int n = 0; n < own; n += LANES) {
                earlier += floats_at(row + n) * floats_at(support + n);
                floats_put(sums + n, floats_at(sums + n) + floats_at(row + n) * support[m]);
            }
            sums[m] += floats_total(earlier + floats_at(row + own) * floats_at(support + own));
        }
        for (int n = 0; n < k->count; n++)
            support[n] = (sums[n] + unsupported) * k->rank[n];
    }
}

/* Takes a seed out of the running, along with the couples that agree with it. */
static Seed take_seed(const Candidates *k, const float *table, float *support, int best) {
    float x = k->cos[best], y = k->sin[best];
    for (int n = 0; n < k->count; n++) {
        float agrees = table[max_int(n, best) * k->count + min_int(n, best)];
        x += agrees * k->cos[n];
        y += agrees * k->sin[n];
        support[n] *= (float)(agrees <= SAME_SEED);
    }
    support[best] = 0;
    return (Seed){k->couples[best], quick_atan2(y, x)};
}

int seeds_find(Comparison c, Seed *seeds, int most, Arena *scratch) {
    Candidates k;
    choose_candidates(&k, c, scratch);
    float *table = NEW(scratch, float, k.count *k.count), support[MOST_CANDIDATES], weakest = 0;
    measure_agreement(table, &k);
    gather_support(support, table, &k);
    int count = 0;
    while (count < most) {
        int best = -1;
        float highest = weakest;
        for (int n = 0; n < k.count; n++) {
            best = support[n] > highest ? n : best;
            highest = max_float(highest, support[n]);
        }
        if (best < 0)
            break;
        weakest = max_float(weakest, WEAKEST_SEED * highest);
        seeds[count++] = take_seed(&k, table, support, best);
    }
    return count;
}
