#include "match/elastic/elastic.h"

static const float E_MOST = 64.0f;
static const float SEEDS = 2.0f;

static const RingLayout LAYOUT = {{{18, 8, false}, {36, 12, true}, {56, 14, false}, {80, 18, false}}, 10, 28, 16};

struct Prepared {
    Landmarks marks;
    Rings rings;
};

static const Prepared *prepare(const Template *template, Arena *arena) {
    Prepared *prepared = NEW(arena, Prepared, 1);
    prepared->marks = landmarks_new(template, (int)E_MOST, arena);
    prepared->rings = rings_new(&prepared->marks, &LAYOUT, arena);
    return prepared;
}

static float compare_in_order(const Prepared *a, const Prepared *b, Arena *scratch,
                              Pairing *pairing) {
    Comparison c = {&a->marks, &b->marks, rings_compare(&a->rings, &b->rings, scratch)};
    Seed seeds[MOST_SEEDS];
    float best = -1e9f;
    for (int k = 0, count = seeds_find(c, seeds, (int)SEEDS, scratch); k < count; k++) {
        Warp warp;
        warp_grow(&warp, c, seeds[k], scratch);
        float t[OVERLAP_TERMS];
        overlap_measure(c, &warp, t, scratch);
        float odds = 0.93f * warp.gain - 0.48f * (t[11] + t[12]) + 0.43f * sqrtf(t[0]) - 7 +
                     (9.4f * t[7] + 1.6f * t[1] - 10.9f * t[2] - 13.9f * t[3]) / (t[0] + 20);
        if (odds > best && pairing) {
            pairing->count = warp.count;
            for (int i = 0; i < warp.count; i++) {
                pairing->first[i] = warp.couples[i].first;
                pairing->second[i] = warp.couples[i].second;
            }
        }
        best = max_float(best, odds);
    }
    return max_float(best + 100, 0);
}

static float compare(const Prepared *first, const Prepared *second, Arena *scratch,
                     Pairing *pairing) {
    return compare_either_way(compare_in_order, first, second, scratch, pairing);
}

const Matcher elastic_matcher = {
    .method = {.name = "elastic", .version = 1, .summary = "pairing that follows skin distortion, scored on the overlap", .source = "ridgebench"},
    .prepare = prepare,
    .compare = compare,
};
