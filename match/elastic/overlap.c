#include "match/elastic/overlap.h"

static const float ASKEW_LIMIT = 0.36f; /* of the frequency: a wave this far off is all wrong */
static const float SLIVER_AREA = 6.5f;  /* cells of disagreement added to every overlap */

/* Values per place of the lattice, 0 wherever the weight is. */
typedef struct {
    int count, columns;
    float *weight, *difference;      /* of phase, in the sense of a's wave; not weighted */
    float *cosine, *sine_x, *sine_y; /* the sine points along a's wave, so has no sign to flip */
    float *first, *second, *spare;   /* terms on their way to being summed */
} Overlap;

static Overlap overlap_new(const Lattice *lattice, Arena *arena) {
    int n = lattice->places.count;
    float *v = NEW_ZEROED(arena, float, 8 * n);
    return (Overlap){n,         lattice->columns, v,         v + n,     v + 2 * n,
                     v + 3 * n, v + 4 * n,        v + 5 * n, v + 6 * n, v + 7 * n};
}

/* Brings b's wave back through the warp's Jacobian, and compares it with a's. */
KERNEL(compare_waves, (Overlap o, Waves a, Waves b, Places landed, float *terms),
       (o, a, b, landed, terms)) {
    const float *x = landed.x, *y = landed.y, per_px = 1 / (2 * LATTICE_PITCH);
    int row = o.columns;
#pragma omp simd
    for (int i = row; i < o.count - row; i++) {
        float xx = (x[i + 1] - x[i - 1]) * per_px, xy = (x[i + row] - x[i - row]) * per_px;
        float yx = (y[i + 1] - y[i - 1]) * per_px, yy = (y[i + row] - y[i - row]) * per_px;
        float kx = xx * b.kx[i] + yx * b.ky[i], ky = xy * b.kx[i] + yy * b.ky[i];
        float sense = kx * a.kx[i] + ky * a.ky[i] > 0 ? 1 : -1;
        float off_x = a.kx[i] - sense * kx, off_y = a.ky[i] - sense * ky;
        float per_frequency = 1 / sqrtf(a.kx[i] * a.kx[i] + a.ky[i] * a.ky[i] + 1e-6f);
        float weight = o.weight[i] = a.weight[i] * b.weight[i];
        float difference = o.difference[i] = a.phase[i] - sense * b.phase[i];
        float sine = weight * quick_sin(difference) * per_frequency;
        o.cosine[i] = weight * quick_cos(difference);
        o.sine_x[i] = sine * a.kx[i];
        o.sine_y[i] = sine * a.ky[i];
        o.first[i] =
            weight * ramp(sqrtf(off_x * off_x + off_y * off_y) * per_frequency, 0, ASKEW_LIMIT);
    }
    terms[TERM_ASKEW] = sum_of(o.first, o.count);
}

INLINE float difference_beside(Overlap o, Waves a, int i, int other) {
    float difference = o.difference[other];
    return a.kx[i] * a.kx[other] + a.ky[i] * a.ky[other] > 0 ? difference : -difference;
}

/* Near 1 where the difference at i is midway between its neighbours'. */
INLINE float evenness(Overlap o, Waves a, int i, int step) {
    float bend = difference_beside(o, a, i, i - step) + difference_beside(o, a, i, i + step) -
                 2 * o.difference[i];
    return quick_cos(bend) *
           min_float(o.weight[i], min_float(o.weight[i - step], o.weight[i + step]));
}

/* Replaces each value by the sum of three, `step` apart. */
INLINE void add_neighbours(float *restrict out, const float *in, int n, int step) {
    for (int i = step; i < n - step; i++)
        out[i] = in[i - step] + in[i] + in[i + step];
}

/* Steadiness is the length of the mean phasor of each 3x3 places, which forgives a small shift. */
KERNEL(compare_phases, (Overlap o, Waves a, float *terms), (o, a, terms)) {
    float *const parts[] = {o.cosine, o.sine_x, o.sine_y};
    for (int k = 0; k < COUNT_OF(parts); k++) {
        add_neighbours(o.spare, parts[k], o.count, 1);
        add_neighbours(parts[k], o.spare, o.count, o.columns);
    }
#pragma omp simd
    for (int i = o.columns; i < o.count - o.columns; i++) {
        o.first[i] = (evenness(o, a, i, 1) + evenness(o, a, i, o.columns)) / 2;
        o.second[i] = (1.0f / 9) * sqrtf(o.cosine[i] * o.cosine[i] + o.sine_x[i] * o.sine_x[i] +
                                         o.sine_y[i] * o.sine_y[i]);
    }
    terms[TERM_SMOOTH] = sum_of(o.first, o.count);
    terms[TERM_STEADY] = sum_of(o.second, o.count) / (sum_of(o.weight, o.count) + SLIVER_AREA);
}

static void measure_ridges(const Lattice *lattice, const RidgeField *other, const Warp *warp,
                           float *terms, Arena *scratch) {
    Places landed = warp_forward(warp, lattice->places, scratch);
    Overlap o = overlap_new(lattice, scratch);
    compare_waves(o, lattice->waves, waves_at(other, landed, scratch), landed, terms);
    compare_phases(o, lattice->waves, terms);
}

static Places places_of(const Landmarks *marks) {
    return (Places){round_up(marks->count, SPAN), marks->x, marks->y};
}

/* Each minutia's quality, times that of the other print where it lands. */
static float *missed(const Landmarks *marks, Places landed, const RidgeField *other,
                     Arena *scratch) {
    float *weights = NEW(scratch, float, landed.count);
    qualities_under(weights, other, landed.x, landed.y, landed.count);
    for (int i = 0; i < landed.count; i++)
        weights[i] *= marks->quality[i];
    return weights;
}

static float unpaired_quality(Comparison c, const Warp *warp, Arena *scratch) {
    Places in_b = warp_forward(warp, places_of(c.a), scratch);
    Places in_a = warp_back(warp, places_of(c.b), scratch);
    float *of_a = missed(c.a, in_b, &c.b->field, scratch);
    float *of_b = missed(c.b, in_a, &c.a->field, scratch);
    for (int k = 0; k < warp->count; k++)
        of_a[warp->couples[k].first] = of_b[warp->couples[k].second] = 0;
    return sum_of(of_a, in_b.count) + sum_of(of_b, in_a.count);
}

void overlap_measure(Comparison c, const Lattice *lattice, const Warp *warp,
                     float terms[TERM_COUNT], Arena *scratch) {
    ArenaMark mark = arena_mark(scratch);
    terms[TERM_CONSTANT] = 1;
    terms[TERM_EVIDENCE] = warp->evidence;
    terms[TERM_UNPAIRED] = unpaired_quality(c, warp, scratch);
    measure_ridges(lattice, &c.b->field, warp, terms, scratch);
    arena_release(scratch, mark);
}
