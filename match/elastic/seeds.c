#include "match/elastic/elastic.h"

enum { MOST_CANDIDATES = 256 };

static const float CANDIDATES = 96.0f;
static const float SLACK = 6.0f;
static const float SLACK_STRETCH = 0.12f;
static const float SLACK_ANGLE = 0.5f;
static const float RANK_QUALITY = 0.15f;
static const float RANK_MEAN = 0.5f;
static const float FADE = 150.0f;
static const float SEED_ROUNDS = 2.0f;
static const float SEED_BASE = 0.1f;
static const float SEED_EXCLUDE = 0.1f;

typedef struct {
    int count, padded;
    Couple couples[MOST_CANDIDATES];
    float ax[MOST_CANDIDATES], ay[MOST_CANDIDATES], bx[MOST_CANDIDATES], by[MOST_CANDIDATES];
    float cos[MOST_CANDIDATES], sin[MOST_CANDIDATES], rank[MOST_CANDIDATES];
} Candidates;

KERNEL(rank_couples, (float *restrict ranks, Comparison c), (ranks, c)) {
    int columns = c.b->padded;
    float column_terms[MOST_LANDMARKS] = {0};
    for (int i = 0; i < c.a->count; i++)
        for (int j = 0; j < columns; j++)
            column_terms[j] += c.likeness[i * columns + j];
    for (int j = 0; j < columns; j++)
        column_terms[j] = j < c.b->count ? RANK_QUALITY * c.b->quality[j] - RANK_MEAN * column_terms[j] / (float)c.a->count : -9;
    for (int i = 0; i < c.a->count; i++) {
        const float *row = c.likeness + i * columns;
        float row_term = RANK_QUALITY * c.a->quality[i] - RANK_MEAN * sum_of(row, columns) / (float)c.b->count;
        for (int j = 0; j < columns; j++)
            ranks[i * columns + j] = row[j] + row_term + column_terms[j];
    }
}

static void choose_candidates(Candidates *k, Comparison c, Arena *scratch) {
    int columns = c.b->padded, best[MOST_CANDIDATES];
    float *ranks = NEW(scratch, float, c.a->count * columns);
    rank_couples(ranks, c);
    k->count = select_highest(ranks, c.a->count * columns, (int)CANDIDATES, best, scratch);
    k->padded = divide_up(k->count, LANES) * LANES;
    for (int n = 0; n < k->padded; n++) {
        int at = n < k->count ? best[n] : 0, i = at / columns, j = at % columns;
        k->couples[n] = (Couple){i, j};
        k->ax[n] = c.a->x[i], k->ay[n] = c.a->y[i], k->bx[n] = c.b->x[j], k->by[n] = c.b->y[j];
        float turn = c.b->direction[j] - c.a->direction[i];
        k->cos[n] = quick_cos(turn), k->sin[n] = quick_sin(turn);
        k->rank[n] = n < k->count ? ranks[at] + SEED_BASE : 0;
    }
}

KERNEL(measure_accord, (float *restrict accord, const Candidates *k), (accord, k)) {
    float least_cos = quick_cos(SLACK_ANGLE), per_cos = 1 / (1 - least_cos), s0 = SLACK * SLACK, s1 = SLACK_STRETCH * SLACK_STRETCH, fade = 1 / (FADE * FADE);
    for (int m = 0; m < k->count; m++, accord += k->padded)
        for (int n = 0; n < k->padded; n++) {
            float ux = k->ax[n] - k->ax[m], uy = k->ay[n] - k->ay[m];
            float vx = k->bx[n] - k->bx[m], vy = k->by[n] - k->by[m];
            float c = (k->cos[n] + k->cos[m]) / 2, s = (k->sin[n] + k->sin[m]) / 2;
            float ex = vx - (c * ux - s * uy), ey = vy - (s * ux + c * uy);
            float uu = ux * ux + uy * uy, vv = vx * vx + vy * vy, allowed = s0 + s1 * uu;
            float near = max_float(allowed - (ex * ex + ey * ey), 0) / (allowed * (1 + uu * fade));
            float parallel = max_float((k->cos[n] * k->cos[m] + k->sin[n] * k->sin[m] - least_cos) * per_cos, 0);
            accord[n] = min_float(uu, vv) > 0 ? near * parallel : 0;
        }
}

KERNEL(gather_support, (float *restrict support, const float *accord, const Candidates *k), (support, accord, k)) {
    float weights[MOST_CANDIDATES];
    for (int n = 0; n < k->padded; n++)
        weights[n] = k->rank[n];
    for (int round = 0; round < (int)SEED_ROUNDS; round++) {
        for (int n = 0; n < k->padded; n++)
            support[n] = 0;
        for (int m = 0; m < k->count; m++)
            for (int n = 0; n < k->padded; n++)
                support[n] += weights[m] * accord[m * k->padded + n];
        for (int n = 0; n < k->padded; n++)
            weights[n] = support[n] = (support[n] + 0.01f) * k->rank[n];
    }
}

int seeds_find(Comparison c, Seed *seeds, int most, Arena *scratch) {
    Candidates k;
    choose_candidates(&k, c, scratch);
    float *accord = NEW(scratch, float, k.count * k.padded), support[MOST_CANDIDATES];
    measure_accord(accord, &k);
    gather_support(support, accord, &k);
    int count = 0;
    while (count < most && k.count) {
        int best = 0;
        for (int n = 1; n < k.count; n++)
            best = support[n] > support[best] ? n : best;
        if (support[best] <= 0)
            break;
        const float *row = accord + best * k.padded;
        float x = k.cos[best], y = k.sin[best], own = support[best];
        for (int n = 0; n < k.count; n++) {
            x += row[n] * k.cos[n];
            y += row[n] * k.sin[n];
            support[n] = row[n] > SEED_EXCLUDE ? 0 : support[n];
        }
        support[best] = 0;
        seeds[count++] = (Seed){k.couples[best], quick_atan2(y, x), own};
    }
    return count;
}
