#include "match/landmarks.h"

#include <string.h>

static const float FAR_AWAY = 1e6f; /* px */

Landmarks landmarks_new(const Template *template, int most, Arena *arena) {
    Landmarks marks = {.count = min_int(template->count, most), .field = template->field};
    marks.padded = round_up(marks.count, BYTE_LANES);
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

Ordered put_in_order(const Prepared *first, const Prepared *second) {
    const Landmarks *a = (const Landmarks *)first, *b = (const Landmarks *)second;
    bool swapped = a->count != b->count ? a->count > b->count : a->content > b->content;
    return swapped ? (Ordered){second, first, true} : (Ordered){first, second, false};
}

void pairing_report(Pairing *pairing, Ordered pair, const Couple *couples, int count) {
    if (!pairing)
        return;
    pairing->count = count;
    for (int k = 0; k < count; k++) {
        pairing->first[k] = pair.swapped ? couples[k].second : couples[k].first;
        pairing->second[k] = pair.swapped ? couples[k].first : couples[k].second;
    }
}

KERNEL(read_qualities,
       (float *restrict qualities, RidgeField field, const float *x, const float *y, int n),
       (qualities, field, x, y, n)) {
    int cells[MOST_LANDMARKS];
    for (int i = 0; i < n; i++) {
        CellSpot spot = field_spot(field, (Place){x[i], y[i]});
        cells[i] = spot.cell;
        qualities[i] = spot.inside / 255;
    }
    for (int i = 0; i < n; i++)
        qualities[i] *= (float)field.cells[cells[i]].quality;
}

void qualities_under(float *qualities, const RidgeField *field, const float *x, const float *y,
                     int n) {
    read_qualities(qualities, *field, x, y, n);
}

/* Adds to a list the couples whose bits are set, in words laid out as the likenesses are. */
static int list_marked(const uint32_t *words, const Landmarks *a, const Landmarks *b,
                       Couple *couples, int count, int most) {
    for (int i = 0; i < a->count; i++)
        for (int start = 0; start < b->padded; start += BYTE_LANES)
            for (uint32_t bits = *words++; bits && count < most; bits &= bits - 1)
                couples[count++] = (Couple){i, start + __builtin_ctz(bits)};
    return count;
}

INLINE int32_t bits_of(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The top 16 bits of positive floats sort as the floats do. Finds, bit by bit, the highest such key
 * that `most` values reach, and marks the values above it and at it. */
KERNEL(mark_highest,
       (uint32_t *restrict above, uint32_t *restrict at, int16_t *restrict keys,
        const float *values, int count, int most),
       (above, at, keys, values, count, most)) {
    for (int i = 0; i < count; i++)
        keys[i] = (int16_t)(bits_of(values[i]) >> 16);
    int cut = 0;
    for (int bit = 1 << 14; bit; bit >>= 1) {
        int16_t below = (int16_t)((cut | bit) - 1), reached = 0;
#pragma GCC unroll 4
        for (int i = 0; i < (count & -BYTE_LANES); i++)
            reached = (int16_t)(reached + (keys[i] > below));
        cut |= reached >= most || (bit == 1 && !cut) ? bit : 0;
    }
    for (int word = 0; word < count / BYTE_LANES; word++, values += BYTE_LANES) {
        uint32_t higher = 0, level = 0;
#pragma omp simd reduction(| : higher, level)
        for (int j = 0; j < BYTE_LANES; j++) {
            higher |= LANE_BITS[j] & -(uint32_t)(bits_of(values[j]) >> 16 > cut);
            level |= LANE_BITS[j] & -(uint32_t)(bits_of(values[j]) >> 16 == cut);
        }
        above[word] = higher;
        at[word] = level;
    }
}

int couples_highest(Comparison c, const float *ranks, int most, Couple *couples, Arena *scratch) {
    uint32_t above[MOST_LANDMARKS * MOST_VECTORS], at[MOST_LANDMARKS * MOST_VECTORS];
    int count = c.a->count * c.b->padded;
    mark_highest(above, at, NEW(scratch, int16_t, count), ranks, count, most);
    return list_marked(at, c.a, c.b, couples, list_marked(above, c.a, c.b, couples, 0, most), most);
}
