#include "match/elastic/elastic.h"
#include "image/plane.h"

static const float WEIGHT_FULL = 0.6f;
static const float ORI_LIMIT = 0.35f;
static const float FREQ_LIMIT = 0.1f;
static const float STEADY_SIGMA = 0.8f;

static float unpaired(const Landmarks *m, const Landmarks *o, const Warp *warp, bool back, float *paired_out) {
    float x[96], y[96], dx[96], dy[96], sum = 0;
    bool paired[96] = {0};
    for (int k = 0; k < warp->count; k++)
        paired[back ? warp->couples[k].second : warp->couples[k].first] = true;
    for (int i = 0; i < m->padded; i++) {
        Place p = landmark_place(m, i);
        if (back) p = moved(motion_reversed(warp->motion), p);
        x[i] = p.x, y[i] = p.y;
    }
    warp_shifts(warp, x, y, dx, dy, m->padded);
    for (int i = 0; i < m->count; i++) {
        Place p = back ? (Place){x[i] - dx[i], y[i] - dy[i]} : moved(warp->motion, (Place){x[i] + dx[i], y[i] + dy[i]});
        float q = (float)quality_under(&o->field, p) / 255;
        if (!paired[i]) sum += m->quality[i] * q, *paired_out += m->quality[i] * m->quality[i] * q * q;
    }
    return sum;
}

KERNEL(dense, (Comparison c, const Warp *warp, Plane sx, Plane sy, Plane W, Plane C, Plane X, Plane Y, Plane O, Plane F, Plane O2), (c, warp, sx, sy, W, C, X, Y, O, F, O2)) {
    const Field *a = &c.a->field, *b = &c.b->field;
    int n = a->columns;
    for (int row = 0; row < a->rows; row++) {
        int index[256]; float ox[256], oy[256]; uint32_t other[256];
        const uint32_t *own = (const uint32_t *)a->cells + row * n;
        const float *dx = plane_row(sx, row), *dy = plane_row(sy, row);
        Motion motion = warp->motion; Field fa = *a, fb = *b;
#pragma omp simd
        for (int i = 0; i < n; i++) {
            float px = (float)(fa.x + i * 8) + 3.5f + dx[i] - motion.from.x, py = (float)(fa.y + row * 8) + 3.5f + dy[i] - motion.from.y;
            float u = (motion.to.x + motion.cos * px - motion.sin * py - (float)fb.x - 3.5f) / 8, v = (motion.to.y + motion.sin * px + motion.cos * py - (float)fb.y - 3.5f) / 8, nu = nearest(u), nv = nearest(v);
            ox[i] = (u - nu) * 8, oy[i] = (v - nv) * 8;
            index[i] = ((nu >= 0) & (nv >= 0) & (nu < (float)fb.columns) & (nv < (float)fb.rows)) ? (int)(nv * (float)fb.columns + nu) : -1;
        }
        for (int i = 0; i < n; i++)
            other[i] = index[i] < 0 ? 0 : ((const uint32_t *)b->cells)[index[i]];
        float wf = 1 / (WEIGHT_FULL * 255), ol = 1 / ORI_LIMIT, fl = 1 / FREQ_LIMIT;
#pragma omp simd
        for (int i = 0; i < n; i++) {
            int p = (int)own[i], q = (int)other[i];
            float ta = (float)(p & 255) * (PI / 256), tb = (float)(q & 255) * (PI / 256);
            float w = min_float((float)(p >> 24 & 255) * wf, 1) * min_float((float)(q >> 24 & 255) * wf, 1);
            float turn = fabsf(wrap_angle(ta + motion.angle - tb)), gap = min_float(turn, PI - turn);
            float f = (float)(q >> 16 & 255) * FREQUENCY_UNIT;
            float pb = (float)(q >> 8 & 255) * (PI / 128) + f * (oy[i] * quick_cos(tb) - ox[i] * quick_sin(tb));
            float d = (float)(p >> 8 & 255) * (PI / 128) - (turn < PI / 2 ? pb : -pb), s = w * quick_sin(d);
            int at = row * n + i;
            W.values[at] = w;
            C.values[at] = w * quick_cos(d);
            X.values[at] = s * quick_cos(ta);
            Y.values[at] = s * quick_sin(ta);
            O.values[at] = w * min_float(gap * ol, 1);
            O2.values[at] = w * min_float(gap * gap * ol * ol * 0.25f, 1);
            F.values[at] = w * min_float(fabsf(f - (float)(p >> 16 & 255) * FREQUENCY_UNIT) * fl, 1);
        }
    }
}
static float total(Plane p) { int n = plane_area(p); float s = sum_of(p.values, n & ~7); for (int i = n & ~7; i < n; i++) s += p.values[i]; return s; }
static float magn(Plane C, Plane X, Plane Y, Plane W, float *sq) { float s = 0; *sq = 0; for (int i = 0; i < plane_area(C); i++) { float m = C.values[i] * C.values[i] + X.values[i] * X.values[i] + Y.values[i] * Y.values[i]; s += sqrtf(m); *sq += m / (W.values[i] + 1e-3f);} return s; }

void overlap_measure(Comparison c, const Warp *warp, float *t, Arena *scratch) {
    const Field *a = &c.a->field;
    int cw = divide_up(a->columns, 4), ch = divide_up(a->rows, 4), n = divide_up(cw * ch, 8) * 8;
    float *x = NEW_ZEROED(scratch, float, n), *y = NEW_ZEROED(scratch, float, n);
    Plane dx = {cw, ch, NEW(scratch, float, n)}, dy = {cw, ch, NEW(scratch, float, n)};
    for (int i = 0; i < cw * ch; i++)
        x[i] = (float)(a->x + i % cw * 32) + 15.5f, y[i] = (float)(a->y + i / cw * 32) + 15.5f;
    warp_shifts(warp, x, y, dx.values, dy.values, n);
    Plane P[7];
    for (int i = 0; i < 7; i++) P[i] = plane_new(a->columns, a->rows, scratch);
    dense(c, warp, plane_enlarge(dx, 4, a->columns, a->rows, scratch), plane_enlarge(dy, 4, a->columns, a->rows, scratch), P[0], P[1], P[2], P[3], P[4], P[5], P[6]);
    t[0] = total(P[0]); t[1] = total(P[1]); t[2] = total(P[4]); t[3] = total(P[5]); t[4] = total(P[6]);
    for (int i = 0; i < 4; i++) P[i] = plane_shrink(P[i], 2, scratch);
    t[5] = 4 * magn(P[1], P[2], P[3], P[0], &t[6]);
    for (int i = 0; i < 4; i++) plane_blur(P[i], P[i], STEADY_SIGMA, scratch);
    t[7] = 4 * magn(P[1], P[2], P[3], P[0], &t[8]);
    for (int i = 0; i < 4; i++) plane_blur(P[i], P[i], 1.2f, scratch);
    t[9] = 4 * magn(P[1], P[2], P[3], P[0], &t[10]);
    t[6] *= 4, t[8] *= 4, t[10] *= 4;
    t[13] = 0;
    t[11] = unpaired(c.a, c.b, warp, false, &t[13]);
    t[12] = unpaired(c.b, c.a, warp, true, &t[13]);
    t[14] = (float)c.a->count, t[15] = (float)c.b->count;
}
