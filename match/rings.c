#include "match/rings.h"

INLINE int count_common(const uint64_t *a, const uint64_t *b) {
    return __builtin_popcountll(a[0] & b[0]) + __builtin_popcountll(a[1] & b[1]);
}

static void put(Rings *rings, int minutia, int point, float value) {
    rings->values[point * rings->padded + minutia] = (uint8_t)(int)nearest(value);
    rings->limits[point * rings->padded + minutia] = rings->layout->limit;
    rings->seen[minutia][point / 64] |= (uint64_t)1 << (point % 64);
}

static void describe(Rings *rings, const Landmarks *marks, int minutia) {
    float direction = marks->direction[minutia];
    for (int ring = 0, point = 0; ring < RING_COUNT; ring++) {
        float radius = rings->layout->rings[ring].radius;
        int points = rings->layout->rings[ring].points;
        bool frequency = rings->layout->rings[ring].frequency;
        for (int i = 0; i < points; i++, point += 1 + frequency) {
            float angle = direction + 2 * PI * (float)i / (float)points;
            Ridges ridges = field_at(&marks->field, marks->x[minutia] + radius * quick_cos(angle),
                                     marks->y[minutia] + radius * quick_sin(angle));
            if (ridges.on_print)
                put(rings, minutia, point, (ridges.orientation - direction) * (256 / PI));
            if (ridges.on_print && frequency)
                put(rings, minutia, point + 1, ridges.frequency / FREQUENCY_UNIT);
        }
    }
}

static void list_samples(Rings *rings, int minutia) {
    RingSample *samples = rings->samples + minutia * rings->points;
    int count = 0;
    for (int point = 0; point < rings->points; point++) {
        int at = point * rings->padded + minutia;
        samples[count] = (RingSample){(uint8_t)point, rings->values[at]};
        count += rings->limits[at] > 0;
    }
    while (count < rings->points)
        samples[count++] = (RingSample){(uint8_t)(rings->points - 1), 0};
}

Rings rings_new(const Landmarks *marks, const RingLayout *layout, Arena *arena) {
    Rings rings = {.layout = layout, .count = marks->count, .padded = marks->padded};
    for (int ring = 0; ring < RING_COUNT; ring++)
        rings.points += layout->rings[ring].points * (1 + layout->rings[ring].frequency);
    rings.points += RING_GROUP;
    rings.samples = NEW(arena, RingSample, rings.points * rings.count);
    rings.values = NEW_ZEROED(arena, uint8_t, rings.points * rings.padded);
    rings.limits = NEW_ZEROED(arena, uint8_t, rings.points * rings.padded);
    rings.seen = arena_take_zeroed(arena, sizeof *rings.seen * (size_t)rings.padded);
    for (int minutia = 0; minutia < marks->count; minutia++) {
        describe(&rings, marks, minutia);
        list_samples(&rings, minutia);
    }
    return rings;
}

/* The costs of one minutia's samples against each minutia of `b`, which fill so many vectors. The
 * costs of a group of samples fit in a byte together. */
INLINE void sum_costs(uint16_t *restrict sums, const RingSample *samples, const Rings *b,
                      int vectors) {
    Octets knee = octets_all(b->layout->knee);
    Shorts even[MOST_VECTORS] = {0}, odd[MOST_VECTORS] = {0};
    for (; samples->point != b->points - 1; samples += RING_GROUP) {
        Octets costs[MOST_VECTORS] = {0};
#pragma GCC unroll 4
        for (int k = 0; k < RING_GROUP; k++) {
            Octets own = octets_all(samples[k].value);
#pragma GCC unroll 4
            for (int v = 0; v < vectors; v++) {
                int at = (samples[k].point * vectors + v) * BYTE_LANES;
                Octets gap = octets_gap(octets_at(b->values + at), own);
                gap = octets_min(gap, octets_at(b->limits + at));
                costs[v] += gap + octets_min(gap, knee);
            }
        }
        for (int v = 0; v < vectors; v++) {
            even[v] += (Shorts)costs[v] & 255;
            odd[v] += (Shorts)costs[v] >> 8;
        }
    }
    for (int v = 0; v < vectors; v++)
        shorts_interleave(sums + v * BYTE_LANES, even[v], odd[v]);
}

KERNEL(compare_all, (float *restrict likeness, const Rings *a, const Rings *b), (likeness, a, b)) {
    float per_cost = 1 / (float)(a->layout->knee + a->layout->limit), doubt = a->layout->doubt;
    uint16_t costs[MOST_LANDMARKS] = {0};
    int common[MOST_LANDMARKS] = {0};
    for (int i = 0; i < a->count; i++, likeness += b->padded) {
        const RingSample *samples = a->samples + i * a->points;
        if (b->padded == BYTE_LANES) /* with a constant count, the sums stay in registers */
            sum_costs(costs, samples, b, 1);
        else if (b->padded == 2 * BYTE_LANES)
            sum_costs(costs, samples, b, 2);
        else
            sum_costs(costs, samples, b, MOST_VECTORS);
        const uint64_t seen[] = {a->seen[i][0], a->seen[i][1]};
        for (int j = 0; j < b->count; j++)
            common[j] = count_common(seen, b->seen[j]);
        for (int j = 0; j < b->padded; j++)
            likeness[j] =
                ((float)common[j] - (float)costs[j] * per_cost) / ((float)common[j] + doubt);
    }
}

float *rings_compare(const Rings *a, const Rings *b, Arena *arena) {
    float *likeness = NEW(arena, float, a->count * b->padded);
    compare_all(likeness, a, b);
    return likeness;
}
