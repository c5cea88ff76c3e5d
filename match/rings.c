#include "match/rings.h"

enum { WORD_BITS = 64 };

/* Each vector's minutiae take its even bytes and then its odd ones, so that they come out in order
 * when the bytes are widened. */
static int index_of(const Rings *rings, int minutia, int point) {
    int lane = minutia % BYTE_LANES;
    return point * rings->padded + minutia - lane + 2 * lane % BYTE_LANES + 2 * lane / BYTE_LANES;
}

static void put(Rings *rings, int minutia, int point, float value) {
    rings->values[index_of(rings, minutia, point)] = (uint8_t)(int)nearest(value);
    rings->limits[index_of(rings, minutia, point)] = rings->layout->limit;
    rings->seen[point / WORD_BITS][minutia] |= (uint64_t)1 << point % WORD_BITS;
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
        int at = index_of(rings, minutia, point);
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
    for (int word = 0; word < RING_WORDS; word++)
        rings.seen[word] = NEW_ZEROED(arena, uint64_t, rings.padded);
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
                ptrdiff_t at = ((ptrdiff_t)samples[k].point * vectors + v) * BYTE_LANES;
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
    for (int v = 0; v < vectors; v++) {
        ((Shorts *)sums)[2 * v] = even[v];
        ((Shorts *)sums)[2 * v + 1] = odd[v];
    }
}

KERNEL(sum_all_costs, (uint16_t *restrict costs, const Rings *a, const Rings *b), (costs, a, b)) {
    for (int i = 0; i < a->count; i++, costs += b->padded) {
        const RingSample *samples = a->samples + i * a->points;
        if (b->padded == BYTE_LANES) /* with a constant count, the sums stay in registers */
            sum_costs(costs, samples, b, 1);
        else if (b->padded == 2 * BYTE_LANES)
            sum_costs(costs, samples, b, 2);
        else
            sum_costs(costs, samples, b, MOST_VECTORS);
    }
}

INLINE void count_common_in(int *restrict common, const Rings *a, const Rings *b, int words) {
    int rows = a->count, columns = b->padded;
    for (int i = 0; i < rows; i++)
        for (int start = 0; start < columns; start += BYTE_LANES, common += BYTE_LANES)
#pragma GCC unroll 8
            for (int j = 0; j < BYTE_LANES; j++) {
                int count = 0;
                for (int word = 0; word < words; word++)
                    count += __builtin_popcountll(a->seen[word][i] & b->seen[word][start + j]);
                common[j] = count;
            }
}

/* The points that are on both prints, for each couple. */
KERNEL(count_common, (int *restrict common, const Rings *a, const Rings *b), (common, a, b)) {
    if (a->points - RING_GROUP <= WORD_BITS)
        count_common_in(common, a, b, 1);
    else
        count_common_in(common, a, b, RING_WORDS);
}

KERNEL(mean_likeness,
       (float *restrict likeness, const uint16_t *costs, const int *common, int n,
        const RingLayout *layout),
       (likeness, costs, common, n, layout)) {
    float per_cost = 1 / (float)(layout->knee + layout->limit), doubt = layout->doubt;
    for (int i = 0; i < n; i++)
        likeness[i] = ((float)common[i] - (float)costs[i] * per_cost) / ((float)common[i] + doubt);
}

float *rings_compare(const Rings *a, const Rings *b, Arena *arena) {
    int couples = a->count * b->padded;
    float *likeness = NEW(arena, float, couples);
    ArenaMark mark = arena_mark(arena);
    uint16_t *costs = NEW(arena, uint16_t, couples);
    int *common = NEW(arena, int, couples);
    sum_all_costs(costs, a, b);
    count_common(common, a, b);
    mean_likeness(likeness, costs, common, couples, a->layout);
    arena_release(arena, mark);
    return likeness;
}
