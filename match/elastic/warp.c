#include "match/elastic/warp.h"

#include "match/compass.h"

#include <string.h>

enum { MOST_OPEN = 256 };

static const float SHIFT_SIGMA = 10.0f;     /* px */
static const float BULGE_SIZE = 80.0f;      /* px */
static const float PLACE_SIGMA = 3.0f;      /* px: a minutia's own scatter */
static const float TURN_PER_SHIFT = 0.015f; /* radians more for each px of doubt */
static const float TURN_SHARING = 40.0f;    /* px^2 of doubt at which half a turn is passed on */
static const float REACH = 15.0f;           /* px */
static const float REACH_ANGLE = 0.68f;     /* radians */
static const float LIKENESS_ODDS = 4.0f;
static const float QUALITY_ODDS = 0.95f; /* per log of the two qualities */
static const float SEED_COST = 3.0f;     /* log odds: a seed fits itself by construction */
static const float RULED_OUT = -1e9f;

INLINE float covariance(Skin skin, Place a, Place b) {
    const float size = BULGE_SIZE * BULGE_SIZE;
    return SHIFT_SIGMA * SHIFT_SIGMA + skin.strain * skin.strain * (a.x * b.x + a.y * b.y) +
           skin.bulge * skin.bulge * size / (size + gap_squared(a, b));
}

/* The natural logarithm within 0.04, from a float's bits. */
INLINE float rough_log(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (float)bits * 8.2629583e-8f - 87.99f;
}

/* The couples that may yet be paired, with how far each misses the warp so far. */
typedef struct {
    _Alignas(SPAN * sizeof(float)) int first[MOST_OPEN], second[MOST_OPEN];
    float x[MOST_OPEN], y[MOST_OPEN]; /* in a, from the seed */
    float miss_x[MOST_OPEN], miss_y[MOST_OPEN], miss_turn[MOST_OPEN], variance[MOST_OPEN];
    float prior[MOST_OPEN], odds[MOST_OPEN]; /* log odds, without and with the misses */
    float *factors;                          /* a column of the Cholesky factor per anchor */
    int count;                               /* a multiple of SPAN */
} Open;

/* Arrives with b's places and the turns in the misses, the likenesses in `prior` and the qualities
 * in `odds`. */
KERNEL(start_open, (Open *restrict open, Motion motion, Skin skin), (open, motion, skin)) {
    for (int n = 0; n < open->count; n++) {
        Place back = moved(motion_reversed(motion), (Place){open->miss_x[n], open->miss_y[n]});
        open->miss_x[n] = back.x - open->x[n];
        open->miss_y[n] = back.y - open->y[n];
        open->miss_turn[n] = wrap_angle(open->miss_turn[n] - motion.angle);
        Place place = {open->x[n] -= motion.from.x, open->y[n] -= motion.from.y};
        open->variance[n] = covariance(skin, place, place) + PLACE_SIGMA * PLACE_SIGMA;
        open->prior[n] =
            skin.odds + LIKENESS_ODDS * open->prior[n] + QUALITY_ODDS * rough_log(open->odds[n]);
        open->odds[n] = open->prior[n] - SEED_COST;
    }
}

/* The seed is listed first, and again wherever the count needs padding. */
static void list_open(Open *restrict open, Comparison c, Couple seed, Motion motion,
                      const Skin *skin) {
    Couple couples[MOST_OPEN + SPARE_COUPLES];
    couples[0] = seed;
    Tolerance tolerance = {REACH, skin->stretch, REACH_ANGLE};
    int found = 1 + couples_within(c.a, c.compass, motion, tolerance, couples + 1, MOST_OPEN - 1);
    open->count = round_up(found, SPAN);
    for (int n = 0; n < open->count; n++) {
        Couple couple = n < found ? couples[n] : seed;
        int i = open->first[n] = couple.first, j = open->second[n] = couple.second;
        open->x[n] = c.a->x[i];
        open->y[n] = c.a->y[i];
        open->miss_x[n] = c.b->x[j];
        open->miss_y[n] = c.b->y[j];
        open->miss_turn[n] = c.b->direction[j] - c.a->direction[i];
        open->prior[n] = c.likeness[i * c.b->padded + j];
        open->odds[n] = c.a->quality[i] * c.b->quality[j];
    }
    start_open(open, motion, *skin);
}

/* The covariance of each open couple with the chosen one that earlier anchors leave unexplained. */
INLINE void fill_column(float *restrict column, const Open *open, Skin skin, int chosen) {
    Place anchor = {open->x[chosen], open->y[chosen]};
    ptrdiff_t count = open->count;
    for (ptrdiff_t start = 0; start < count; start += SPAN) {
        float rest[SPAN];
#pragma omp simd
        for (int i = 0; i < SPAN; i++)
            rest[i] = covariance(skin, (Place){open->x[start + i], open->y[start + i]}, anchor);
        for (const float *earlier = open->factors; earlier < column; earlier += count) {
#pragma omp simd
            for (int i = 0; i < SPAN; i++)
                rest[i] -= earlier[chosen] * earlier[start + i];
        }
#pragma omp simd
        for (int i = 0; i < SPAN; i++)
            column[start + i] = rest[i];
    }
}

/* Updates every open couple for a new anchor, and finds the likeliest: -1 if all are below even. */
KERNEL(add_anchor, (Open *restrict open, const Skin *skin, int step, int chosen, int *next),
       (open, skin, step, chosen, next)) {
    const float steps_per_odds = 4096;
    float *restrict column = open->factors + step * open->count;
    fill_column(column, open, *skin, chosen);
    int first = open->first[chosen], second = open->second[chosen], best = 0;
    float doubt = open->variance[chosen], scale = 1 / sqrtf(doubt), turn = skin->turn * skin->turn;
    float pull_x = open->miss_x[chosen] * scale, pull_y = open->miss_y[chosen] * scale;
    float pull_turn = open->miss_turn[chosen] * scale * doubt / (doubt + TURN_SHARING);
#pragma omp simd reduction(max : best)
    for (int i = 0; i < (open->count & -SPAN); i++) {
        float share = column[i] *= scale, variance = open->variance[i] -= share * share;
        float x = open->miss_x[i] -= share * pull_x, y = open->miss_y[i] -= share * pull_y;
        float t = open->miss_turn[i] -= share * pull_turn;
        float turn_variance = turn + TURN_PER_SHIFT * TURN_PER_SHIFT * variance;
        float misfit =
            ((x * x + y * y) * turn_variance + t * t * variance) / (2 * variance * turn_variance);
        bool taken = (open->first[i] == first) | (open->second[i] == second);
        float prior = open->prior[i] += taken ? RULED_OUT : 0;
        float odds = open->odds[i] = prior - rough_log(variance) - misfit;
        best = max_int(best, (int)(max_float(odds, 0) * steps_per_odds) * MOST_OPEN + i);
    }
    *next = best < MOST_OPEN ? -1 : best % MOST_OPEN;
}

/* An open couple as it stood when it was paired. */
typedef struct {
    int couple;
    float variance;
    Place miss;
} Anchor;

/* The pairing that grows from one seed. */
typedef struct {
    Open open;
    Motion motion;
    float evidence;
    int count;
    Anchor anchors[MOST_ANCHORS];
} Growth;

static void grow(Growth *growth, Comparison c, Seed seed, const Skin *skin, Arena *arena) {
    Open *open = &growth->open;
    growth->motion = motion_new(landmark_place(c.a, seed.couple.first),
                                landmark_place(c.b, seed.couple.second), seed.angle);
    growth->evidence = 0;
    growth->count = 0;
    list_open(open, c, seed.couple, growth->motion, skin);
    open->factors = NEW(arena, float, MOST_ANCHORS * open->count);
    for (int next = 0; next >= 0 && growth->count < MOST_ANCHORS; growth->count++) {
        growth->anchors[growth->count] =
            (Anchor){next, open->variance[next], {open->miss_x[next], open->miss_y[next]}};
        growth->evidence += open->odds[next];
        add_anchor(open, skin, growth->count, next, &next);
    }
}

/* The pulls come from the anchors' misses by back substitution. */
static void solve_warp(Warp *warp, const Growth *growth, const Skin *skin) {
    const Open *open = &growth->open;
    warp->skin = skin;
    warp->motion = growth->motion;
    warp->evidence = growth->evidence;
    warp->count = growth->count;
    for (int k = growth->count; k-- > 0;) {
        float scale = 1 / sqrtf(growth->anchors[k].variance);
        Place pull = {growth->anchors[k].miss.x * scale, growth->anchors[k].miss.y * scale};
        for (int later = k + 1; later < growth->count; later++) {
            float share = open->factors[k * open->count + growth->anchors[later].couple];
            pull.x -= share * warp->pulls[later].x;
            pull.y -= share * warp->pulls[later].y;
        }
        int n = growth->anchors[k].couple;
        warp->couples[k] = (Couple){open->first[n], open->second[n]};
        warp->anchors[k] = (Place){open->x[n], open->y[n]};
        warp->pulls[k] = (Place){pull.x * scale, pull.y * scale};
    }
}

void warp_grow(Warp *warp, Comparison c, const Seed *seeds, int count, const Skin *skin,
               Arena *scratch) {
    ArenaMark mark = arena_mark(scratch);
    Growth *growths = NEW(scratch, Growth, count), *best = growths;
    for (int k = 0; k < count; k++) {
        grow(&growths[k], c, seeds[k], skin, scratch);
        best = growths[k].evidence > best->evidence ? &growths[k] : best;
    }
    solve_warp(warp, best, skin);
    arena_release(scratch, mark);
}

Places places_new(int count, Arena *arena) {
    int padded = round_up(count, SPAN);
    float *values = NEW(arena, float, 2 * padded);
    return (Places){padded, values, values + padded};
}

/* Adds the displacement, times `sign`, to places of a. */
KERNEL(displace, (Places out, Places in, const Warp *warp, float sign), (out, in, warp, sign)) {
    Skin skin = *warp->skin;
    Place from = warp->motion.from;
    for (int start = 0; start < in.count; start += SPAN) {
        const float *x = in.x + start, *y = in.y + start;
        float dx[SPAN] = {0}, dy[SPAN] = {0};
        for (int k = 0; k < warp->count; k++) {
            Place anchor = warp->anchors[k], pull = warp->pulls[k];
#pragma omp simd
            for (int i = 0; i < SPAN; i++) {
                float share = covariance(skin, (Place){x[i] - from.x, y[i] - from.y}, anchor);
                dx[i] += share * pull.x;
                dy[i] += share * pull.y;
            }
        }
#pragma omp simd
        for (int i = 0; i < SPAN; i++) {
            out.x[start + i] = x[i] + sign * dx[i];
            out.y[start + i] = y[i] + sign * dy[i];
        }
    }
}

KERNEL(move_places, (Places out, Places in, Motion motion), (out, in, motion)) {
#pragma omp simd
    for (int i = 0; i < in.count; i++) {
        Place place = moved(motion, (Place){in.x[i], in.y[i]});
        out.x[i] = place.x;
        out.y[i] = place.y;
    }
}

Places warp_forward(const Warp *warp, Places places, Arena *arena) {
    Places out = places_new(places.count, arena);
    displace(out, places, warp, 1);
    move_places(out, out, warp->motion);
    return out;
}

Places warp_back(const Warp *warp, Places places, Arena *arena) {
    Places out = places_new(places.count, arena);
    move_places(out, places, motion_reversed(warp->motion));
    displace(out, out, warp, -1);
    return out;
}
