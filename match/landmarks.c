#include "match/landmarks.h"

#include <string.h>

static const float FAR_AWAY = 1e6f; /* px */

Landmarks landmarks_new(const Template *template, int most, Arena *arena) {
    Landmarks marks = {.count = min_int(template->count, most), .field = template->field};
    marks.padded = divide_up(marks.count, BYTE_LANES) * BYTE_LANES;
    marks.x = NEW(arena, float, marks.padded);
    marks.y = NEW(arena, float, marks.padded);
    marks.direction = NEW(arena, float, marks.padded);
    marks.quality = NEW(arena, float, marks.padded);
    for (int i = 0; i < marks.padded; i++) {
        Minutia minutia = i < marks.count ? template->minutiae[i] : (Minutia){.x = FAR_AWAY};
        marks.x[i] = minutia.x;
        marks.y[i] = minutia.y;
        marks.direction[i] = minutia.direction;
        marks.quality[i] = minutia.quality;
    }
    size_t bytes = sizeof(FieldCell) * (size_t)(marks.field.columns * marks.field.rows);
    marks.field.cells = arena_copy(arena, template->field.cells, bytes);
    ArenaMark mark = arena_mark(arena);
    Bytes packed = template_pack(template, arena);
    marks.content = hash_bytes(0, packed.data, packed.size);
    arena_release(arena, mark);
    return marks;
}

static void swap_sides(Pairing *pairing) {
    for (int i = 0; i < pairing->count; i++) {
        int first = pairing->first[i];
        pairing->first[i] = pairing->second[i];
        pairing->second[i] = first;
    }
}

float compare_either_way(Compare *compare, const Prepared *first, const Prepared *second,
                         Arena *scratch, Pairing *pairing) {
    const Landmarks *a = (const Landmarks *)first, *b = (const Landmarks *)second;
    bool swapped = a->count != b->count ? a->count > b->count : a->content > b->content;
    if (pairing)
        pairing->count = 0;
    ArenaMark mark = arena_mark(scratch);
    float score = compare(swapped ? second : first, swapped ? first : second, scratch, pairing);
    arena_release(scratch, mark);
    if (pairing && swapped)
        swap_sides(pairing);
    return score;
}

/* A bit for each minutia of `b`, of BYTE_LANES from `start`, that is near a place and direction. */
INLINE uint32_t near_bits(const Landmarks *b, int start, Place place, float reach, float direction,
                          float angle) {
    static const uint32_t bit[BYTE_LANES] = {
        1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
        1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
        1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
        1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31};
    const float *x = b->x + start, *y = b->y + start, *directions = b->direction + start;
    uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (int j = 0; j < BYTE_LANES; j++) {
        float dx = x[j] - place.x, dy = y[j] - place.y;
        float turn = fabsf(fabsf(directions[j] - direction) - PI);
        bits |= bit[j] & -(uint32_t)((dx * dx + dy * dy < reach * reach) & (turn > PI - angle));
    }
    return bits;
}

KERNEL(mark_near,
       (uint32_t *restrict bits, const Landmarks *a, const Landmarks *b, Motion motion,
        Tolerance tolerance),
       (bits, a, b, motion, tolerance)) {
    float x[MOST_LANDMARKS], y[MOST_LANDMARKS], reach[MOST_LANDMARKS], direction[MOST_LANDMARKS];
    for (int i = 0; i < a->padded; i++) {
        Place place = moved(motion, landmark_place(a, i));
        x[i] = place.x;
        y[i] = place.y;
        reach[i] = tolerance.distance + tolerance.stretch * sqrtf(gap_squared(place, motion.to));
        direction[i] = wrap_angle(a->direction[i] + motion.angle);
    }
    for (int i = 0; i < a->count; i++)
        for (int start = 0; start < b->padded; start += BYTE_LANES)
            *bits++ =
                near_bits(b, start, (Place){x[i], y[i]}, reach[i], direction[i], tolerance.angle);
}

int landmarks_within(const Landmarks *a, const Landmarks *b, Motion motion, Tolerance tolerance,
                     Couple *couples, int most) {
    uint32_t near[MOST_LANDMARKS * MOST_LANDMARKS / BYTE_LANES], *word = near;
    mark_near(near, a, b, motion, tolerance);
    int count = 0;
    for (int i = 0; i < a->count; i++)
        for (int start = 0; start < b->padded; start += BYTE_LANES)
            for (uint32_t bits = *word++; bits && count < most; bits &= bits - 1)
                couples[count++] = (Couple){i, start + __builtin_ctz(bits)};
    return count;
}

/* The top 16 bits of positive floats sort as the floats do. Finds the highest such key that at
 * least `most` values reach, bit by bit. */
KERNEL(find_cut, (int16_t *restrict keys, const float *values, int count, int most, int *cut),
       (keys, values, count, most, cut)) {
    for (int i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        keys[i] = (int16_t)(bits >> 16);
    }
    *cut = 0;
    for (int bit = 1 << 14; bit; bit >>= 1) {
        int16_t below = (int16_t)((*cut | bit) - 1), reached = 0;
        for (int i = 0; i < count; i++)
            reached = (int16_t)(reached + (keys[i] > below));
        *cut |= reached >= most ? bit : 0;
    }
}

int select_highest(const float *values, int count, int most, int *indices, Arena *scratch) {
    int16_t *keys = NEW(scratch, int16_t, count);
    int *reaching = NEW(scratch, int, count + 1), cut, found = 0, taken = 0;
    find_cut(keys, values, count, most, &cut);
    cut = max_int(cut, 1);
    for (int i = 0; i < count; i++) {
        reaching[found] = i;
        found += keys[i] >= cut;
    }
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < found && taken < most; i++)
            if ((keys[reaching[i]] == cut) == pass)
                indices[taken++] = reaching[i];
    return taken;
}
