/* Our own matcher.
 *
 * 1. Minutiae are compared by the orientation and frequency around them (rings.h).
 * 2. Alike couples that agree with each other give a few seeds (elastic/seeds.h).
 * 3. From each seed a pairing grows, under a warp (elastic/warp.h). That is done for firm skin and
 *    for skin that was dragged, and the likeliest pairing of each kind is kept.
 * 4. The two prints are compared where they overlap (elastic/overlap.h). The terms of a pairing add
 *    up, by fitted weights, to the log odds that it is genuine, and the higher pairing counts. */
#include "match/compass.h"
#include "match/elastic/fitted.h"
#include "match/elastic/overlap.h"
#include "match/rings.h"

enum { MOST_SEEDS = 3 };

/* The score is the log odds plus the offset, bent so that it nears 0 without reaching it. */
static const float SCORE_OFFSET = 30.0f;
static const float SCORE_KNEE = 5.0f;

static const RingLayout LAYOUT = {
    .rings = {{17, 8, false}, {34, 12, true}, {53, 14, false}, {76, 18, false}},
    .knee = 12,
    .limit = 30,
    .doubt = 12};

enum { FIRM, DRAGGED };
static const Skin SKINS[SKIN_COUNT] = {
    [FIRM] = {.strain = 0.046f, .bulge = 7, .turn = 0.19f, .stretch = 0.16f, .odds = 8.6f},
    [DRAGGED] = {.strain = 0.15f, .bulge = 21, .turn = 0.27f, .stretch = 0.37f, .odds = 8.5f}};

static const float DECISIVE_EVIDENCE = 130.0f; /* of a firm pairing, past which no other is tried */
static const float DRAGGED_EVIDENCE = 44.0f;   /* below which a dragged pairing is hopeless */

struct Prepared {
    Landmarks marks;
    Compass compass;
    Rings rings;
    Lattice lattice;
};

static const Prepared *prepare(const Template *template, Arena *arena) {
    Prepared *prepared = NEW_ZEROED(arena, Prepared, 1);
    prepared->marks = landmarks_new(template, MOST_LANDMARKS, arena);
    prepared->compass = compass_new(&prepared->marks, arena);
    prepared->rings = rings_new(&prepared->marks, &LAYOUT, arena);
    if (prepared->marks.count)
        prepared->lattice = lattice_new(&template->field, arena);
    return prepared;
}

static Terms measure(Ordered pair, Warp warps[SKIN_COUNT], Arena *scratch) {
    const Prepared *a = pair.a, *b = pair.b;
    ArenaMark mark = arena_mark(scratch);
    Comparison c = {&a->marks, &b->marks, &b->compass,
                    rings_compare(&a->rings, &b->rings, scratch)};
    Seed seeds[MOST_SEEDS];
    int count = seeds_find(c, seeds, MOST_SEEDS, scratch);
    Terms terms = {0};
    if (count) {
        warp_grow(&warps[FIRM], c, seeds, count, &SKINS[FIRM], scratch);
        terms.count++;
    }
    if (count && warps[FIRM].evidence < DECISIVE_EVIDENCE) {
        warp_grow(&warps[DRAGGED], c, seeds, count, &SKINS[DRAGGED], scratch);
        terms.count += warps[DRAGGED].evidence > DRAGGED_EVIDENCE;
    }
    for (int k = 0; k < terms.count; k++)
        overlap_measure(c, &a->lattice, &warps[k], terms.values[k], scratch);
    arena_release(scratch, mark);
    return terms;
}

Terms elastic_terms(const Prepared *first, const Prepared *second, Arena *scratch) {
    Warp warps[SKIN_COUNT];
    return measure(put_in_order(first, second), warps, scratch);
}

float elastic_score(const Terms *terms, const float weights[TERM_COUNT], int *best) {
    float highest = -INFINITY;
    *best = -1;
    for (int k = 0; k < terms->count; k++) {
        float odds = 0;
        for (int term = 0; term < TERM_COUNT; term++)
            odds += weights[term] * terms->values[k][term];
        *best = odds > highest ? k : *best;
        highest = max_float(highest, odds);
    }
    return (float)(SCORE_KNEE * log1p(exp((double)(highest + SCORE_OFFSET) / SCORE_KNEE)));
}

static float compare(const Prepared *first, const Prepared *second, Arena *scratch,
                     Pairing *pairing) {
    Ordered pair = put_in_order(first, second);
    Warp warps[SKIN_COUNT];
    Terms terms = measure(pair, warps, scratch);
    int best;
    float score = elastic_score(&terms, FITTED_WEIGHTS, &best);
    pairing_report(pairing, pair, warps[max_int(best, 0)].couples,
                   best < 0 ? 0 : warps[best].count);
    return score;
}

static const char *explain(float score, Arena *arena) {
    int passed = 0, one_in = 1;
    for (; passed < COUNT_OF(FITTED_IMPOSTOR_SCORES) && score > FITTED_IMPOSTOR_SCORES[passed];
         passed++)
        one_in *= 10;
    const char *how_many =
        passed == 0 ? "More than 1 in 10"
        : passed == COUNT_OF(FITTED_IMPOSTOR_SCORES)
            ? arena_printf(arena, "Fewer than 1 in %d", one_in)
            : arena_printf(arena, "Between 1 in %d and 1 in %d", one_in, 10 * one_in);
    return arena_printf(
        arena,
        "%s pairs of different fingers score this high (the false match rate at "
        "this threshold, roughly). That was measured with flow on the %d impostor pairs of "
        "%d FVC B sets; other sensors and enhancers will differ.",
        how_many, FITTED_IMPOSTORS, FITTED_SETS);
}

const Matcher elastic_matcher = {
    .method = {.name = "elastic",
               .version = 1,
               .summary = "Pairing that follows skin distortion, scored on the overlap",
               .source = "ridgebench's own"},
    .prepare = prepare,
    .compare = compare,
    .explain = explain,
};
