#include "match/elastic/elastic.h"

#include <string.h>

enum { MOST_OPEN = 256 };

static const float SHIFT_SIGMA = 10.0f;
static const float STRAIN_SIGMA = 0.06f;
static const float BULGE_SIGMA = 6.0f;
static const float BULGE_SIZE = 90.0f;
static const float PLACE_SIGMA = 2.5f;
static const float TURN_SIGMA = 0.13f;
static const float TURN_PER_SHIFT = 0.015f;
static const float REACH = 14.0f;
static const float REACH_STRETCH = 0.22f;
static const float REACH_ANGLE = 0.7f;
static const float GAIN_BASE = 5.0f;
static const float GAIN_LIKENESS = 3.0f;
static const float GAIN_QUALITY = 1.0f;
static const float GAIN_STOP = 0.0f;

INLINE float covariance(float ax, float ay, float bx, float by) {
    float dx = ax - bx, dy = ay - by, size = BULGE_SIZE * BULGE_SIZE;
    return SHIFT_SIGMA * SHIFT_SIGMA + STRAIN_SIGMA * STRAIN_SIGMA * (ax * bx + ay * by) +
           BULGE_SIGMA * BULGE_SIGMA * size / (size + dx * dx + dy * dy);
}

INLINE float rough_log(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (float)bits * 8.2629583e-8f - 87.99f;
}

typedef struct {
    int count, padded;
    Couple couples[MOST_OPEN];
    float x[MOST_OPEN], y[MOST_OPEN], bx[MOST_OPEN], by[MOST_OPEN];
    float miss_x[MOST_OPEN], miss_y[MOST_OPEN], miss_turn[MOST_OPEN], variance[MOST_OPEN];
    float prior[MOST_OPEN], gain[MOST_OPEN];
} Open;

static void list_open(Open *open, Comparison c, Motion motion) {
    Tolerance tolerance = {REACH, REACH_STRETCH, REACH_ANGLE};
    open->count = landmarks_within(c.a, c.b, motion, tolerance, open->couples, MOST_OPEN);
    open->padded = divide_up(open->count, LANES) * LANES;
    for (int n = 0; n < open->padded; n++) {
        Couple couple = open->couples[n < open->count ? n : 0];
        int i = couple.first, j = couple.second;
        Place back = moved(motion_reversed(motion), landmark_place(c.b, j));
        open->x[n] = c.a->x[i] - motion.from.x;
        open->y[n] = c.a->y[i] - motion.from.y;
        open->bx[n] = back.x, open->by[n] = back.y;
        open->miss_x[n] = back.x - c.a->x[i];
        open->miss_y[n] = back.y - c.a->y[i];
        open->miss_turn[n] = wrap_angle(c.b->direction[j] - c.a->direction[i] - motion.angle);
        open->variance[n] = covariance(open->x[n], open->y[n], open->x[n], open->y[n]) + PLACE_SIGMA * PLACE_SIGMA;
        open->prior[n] = n < open->count ? GAIN_BASE + GAIN_LIKENESS * c.likeness[i * c.b->padded + j] + GAIN_QUALITY * rough_log(c.a->quality[i] * c.b->quality[j]) : -1e9f;
    }
}

KERNEL(anchor, (Open *restrict open, float *restrict factors, int step, int chosen, int *next), (open, factors, step, chosen, next)) {
    int n = open->padded;
    float *column = factors + step * n, x = open->x[chosen], y = open->y[chosen], bx = open->bx[chosen], by = open->by[chosen];
    for (int i = 0; i < n; i++)
        column[i] = covariance(open->x[i], open->y[i], x, y);
    for (int i = 0; i < n; i += LANES) {
        Floats sum = floats_at(column + i);
        for (int k = 0; k < step; k++)
            sum -= factors[k * n + chosen] * floats_at(factors + k * n + i);
        floats_put(column + i, sum);
    }
    float scale = 1 / sqrtf(open->variance[chosen]);
    float mx = open->miss_x[chosen] * scale, my = open->miss_y[chosen] * scale;
    float mt = open->miss_turn[chosen] * scale * open->variance[chosen] / (open->variance[chosen] + 40);
    float t0 = TURN_SIGMA * TURN_SIGMA, t1 = TURN_PER_SHIFT * TURN_PER_SHIFT;
    int32_t best = 0;
#pragma omp simd reduction(max : best)
    for (int i = 0; i < n; i++) {
        float f = column[i] *= scale;
        float ex = open->miss_x[i] -= f * mx, ey = open->miss_y[i] -= f * my, et = open->miss_turn[i] -= f * mt;
        float v = open->variance[i] -= f * f;
        bool taken = ((open->x[i] == x) & (open->y[i] == y)) | ((open->bx[i] == bx) & (open->by[i] == by));
        float prior = open->prior[i] = taken ? -1e9f : open->prior[i];
        float gain = open->gain[i] = prior - rough_log(v) - (ex * ex + ey * ey) / (2 * v) - et * et / (2 * (t0 + t1 * v));
        int32_t key = (int32_t)(max_float(gain - GAIN_STOP, 0) * 4096) * MOST_OPEN + i;
        best = key > best ? key : best;
    }
    *next = best < MOST_OPEN ? -1 : best % MOST_OPEN;
}

void warp_grow(Warp *warp, Comparison c, Seed seed, Arena *scratch) {
    warp->motion = motion_new(landmark_place(c.a, seed.couple.first), landmark_place(c.b, seed.couple.second), seed.angle);
    warp->count = 0;
    warp->gain = warp->fit = warp->angle_cost = warp->likeness = warp->quality = 0;
    Open open;
    list_open(&open, c, warp->motion);
    int next = -1, chosen[MOST_ANCHORS];
    for (int n = 0; n < open.count; n++)
        if (open.couples[n].first == seed.couple.first && open.couples[n].second == seed.couple.second)
            next = n, open.gain[n] = open.prior[n] - 3;
    float *factors = NEW(scratch, float, MOST_ANCHORS * open.padded), spread[MOST_ANCHORS];
    while (next >= 0 && warp->count < MOST_ANCHORS) {
        int k = warp->count++;
        chosen[k] = next;
        Couple couple = warp->couples[k] = open.couples[next];
        spread[k] = sqrtf(open.variance[next]);
        warp->x[k] = open.x[next], warp->y[k] = open.y[next];
        warp->pull_x[k] = open.miss_x[next] / spread[k], warp->pull_y[k] = open.miss_y[next] / spread[k];
        warp->gain += open.gain[next];
        warp->fit += warp->pull_x[k] * warp->pull_x[k] + warp->pull_y[k] * warp->pull_y[k];
        warp->angle_cost += open.miss_turn[next] * open.miss_turn[next];
        warp->likeness += c.likeness[couple.first * c.b->padded + couple.second];
        warp->quality += c.a->quality[couple.first] + c.b->quality[couple.second];
        anchor(&open, factors, k, next, &next);
    }
    for (int k = warp->count; k-- > 0;) {
        for (int later = k + 1; later < warp->count; later++) {
            float f = factors[k * open.padded + chosen[later]];
            warp->pull_x[k] -= f * warp->pull_x[later];
            warp->pull_y[k] -= f * warp->pull_y[later];
        }
        warp->pull_x[k] /= spread[k], warp->pull_y[k] /= spread[k];
    }
}

KERNEL(shift_places, (const Warp *warp, const float *x, const float *y, float *restrict dx, float *restrict dy, int n), (warp, x, y, dx, dy, n)) {
    for (int i = 0; i < n; i++)
        dx[i] = dy[i] = 0;
    for (int k = 0; k < warp->count; k++)
        for (int i = 0; i < n; i++) {
            float share = covariance(x[i] - warp->motion.from.x, y[i] - warp->motion.from.y, warp->x[k], warp->y[k]);
            dx[i] += share * warp->pull_x[k];
            dy[i] += share * warp->pull_y[k];
        }
}

void warp_shifts(const Warp *warp, const float *x, const float *y, float *dx, float *dy, int n) {
    shift_places(warp, x, y, dx, dy, n);
}
