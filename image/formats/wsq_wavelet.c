/* From bin numbers to the picture: dequantisation and the inverse wavelet packet transform.
 *
 * Each split halves a band in both directions. Its four parts are listed by rising frequency, left
 * to right and then down. Halving a high-pass band mirrors its spectrum, so a part that comes
 * second in some direction lists its own high-pass part first in that direction. */
#include "core/numeric.h"
#include "image/formats/wsq.h"

/* The tree of splits, depth first: '+' is a split and '.' a subband, in the order of the file. */
#define FOUR "+...."
#define SIXTEEN "+" FOUR FOUR FOUR FOUR
static const char TREE[] = "++++" FOUR "..." FOUR FOUR FOUR SIXTEEN SIXTEEN "." FOUR FOUR FOUR;

enum { LOW, HIGH, REACH = WSQ_MOST_TAPS / 4 + 1, MOST_TERMS = 2 * (2 * REACH + 1) };

/* One direction of a band. */
typedef struct {
    int length;
    bool mirrored;
} Axis;

static int half_length(int length, int band) {
    return (length + (band == LOW)) / 2;
}

static Axis part_of(Axis axis, int place) {
    return (Axis){half_length(axis.length, place ^ axis.mirrored), place};
}

/* Sample 2k + parity is the sum of weight * band[k + offset] over the terms for that parity. */
typedef struct {
    int count;
    struct {
        int band, offset;
        float weight;
    } terms[MOST_TERMS];
} Phase;

typedef struct {
    const WsqTables *tables;
    const char *node;
    int subband;
    const int32_t *bins;
    bool even_taps;
    Phase phases[2];
    Arena *arena;
} Synthesis;

/* Twice the place of a band's sample among the samples that it came from. Filters of even length
 * are centred between two samples. */
static int doubled_place(int k, int band, bool even_taps) {
    return 4 * k + (even_taps ? 1 : 2 * band);
}

/* Each band is rebuilt with the other's analysis filter, every second tap negated. */
static Phase phase_for(const WsqTables *tables, int parity, bool even_taps) {
    Phase phase = {0};
    for (int band = LOW; band <= HIGH; band++)
        for (int offset = -REACH; offset <= REACH; offset++) {
            const WsqFilter *filter = band == LOW ? &tables->high : &tables->low;
            int doubled = 2 * parity - doubled_place(offset, band, even_taps);
            int tap = max_int(doubled, -doubled) / 2;
            if (tap >= divide_up(filter->length, 2))
                continue;
            bool negated = (tap % 2) ^ (even_taps && band == HIGH && doubled > 0);
            phase.terms[phase.count].band = band;
            phase.terms[phase.count].offset = offset;
            phase.terms[phase.count++].weight = negated ? -filter->half[tap] : filter->half[tap];
        }
    return phase;
}

typedef struct {
    int index;
    float sign;
} Reflection;

/* The signal is continued by mirroring: about its end samples for filters of odd length, else about
 * its outer edges. There the high-pass filter is antisymmetric, so its band changes sign. */
static Reflection reflect(int k, int band, int length, bool even_taps) {
    int left = -even_taps, right = 2 * (length - 1) + even_taps;
    int place = doubled_place(k, band, even_taps);
    bool antisymmetric = even_taps && band == HIGH;
    float sign = 1;
    for (; place < left || place > right; sign = antisymmetric ? -sign : sign)
        place = 2 * (place < left ? left : right) - place;
    return antisymmetric && place == right ? (Reflection){0, 0} : (Reflection){place / 4, sign};
}

KERNEL(add_terms,
       (float *restrict out, const float *const *lines, const float *weights, int terms, int count),
       (out, lines, weights, terms, count)) {
    memset(out, 0, sizeof(float) * (size_t)count);
    int t = 0;
    for (; t + 3 <= terms; t += 3)
        for (int x = 0; x < count; x++)
            out[x] += weights[t] * lines[t][x] + weights[t + 1] * lines[t + 1][x] +
                      weights[t + 2] * lines[t + 2][x];
    for (; t < terms; t++)
        for (int x = 0; x < count; x++)
            out[x] += weights[t] * lines[t][x];
}

/* Row y of the band that two bands, one above the other, were split from. */
static void join_down(const Synthesis *synthesis, Plane low, Plane high, int y, float *out) {
    const Phase *phase = &synthesis->phases[y % 2];
    const float *lines[MOST_TERMS];
    float weights[MOST_TERMS];
    for (int t = 0; t < phase->count; t++) {
        int band = phase->terms[t].band;
        Reflection row = reflect(y / 2 + phase->terms[t].offset, band, low.height + high.height,
                                 synthesis->even_taps);
        lines[t] = plane_row(band == LOW ? low : high, row.index);
        weights[t] = row.sign * phase->terms[t].weight;
    }
    add_terms(out, lines, weights, phase->count, low.width);
}

/* Fills the REACH places on each side of one band's row. */
static void extend(float *row, int band, int length, bool even_taps) {
    int count = half_length(length, band);
    for (int i = 0; i < 2 * REACH + 1; i++) {
        int k = i < REACH ? -1 - i : count + i - REACH;
        Reflection from = reflect(k, band, length, even_taps);
        row[k] = from.sign * row[from.index];
    }
}

KERNEL(interleave, (float *restrict out, const float *even, const float *odd, int count),
       (out, even, odd, count)) {
    for (int k = 0; k < count / 2; k++)
        out[2 * k] = even[k], out[2 * k + 1] = odd[k];
    out[count - 1] = count % 2 ? even[count / 2] : out[count - 1];
}

static void join_across(const Synthesis *synthesis, float *const bands[2], Plane by_parity,
                        int length, float *out) {
    for (int parity = 0; parity < 2; parity++) {
        const Phase *phase = &synthesis->phases[parity];
        const float *lines[MOST_TERMS];
        float weights[MOST_TERMS];
        for (int t = 0; t < phase->count; t++) {
            lines[t] = bands[phase->terms[t].band] + phase->terms[t].offset;
            weights[t] = phase->terms[t].weight;
        }
        add_terms(plane_row(by_parity, parity), lines, weights, phase->count, by_parity.width);
    }
    interleave(out, plane_row(by_parity, 0), plane_row(by_parity, 1), length);
}

/* parts[down][across] is the low-pass or high-pass part in each direction. */
static void join(const Synthesis *synthesis, Plane parts[2][2], Plane out) {
    int longer = half_length(out.width, LOW);
    Plane padded = plane_new(longer + 2 * REACH + 1, 2, synthesis->arena);
    Plane by_parity = plane_new(longer, 2, synthesis->arena);
    float *bands[2] = {plane_row(padded, LOW) + REACH, plane_row(padded, HIGH) + REACH};
    for (int y = 0; y < out.height; y++) {
        for (int band = LOW; band <= HIGH; band++) {
            join_down(synthesis, parts[LOW][band], parts[HIGH][band], y, bands[band]);
            extend(bands[band], band, out.width, synthesis->even_taps);
        }
        join_across(synthesis, bands, by_parity, out.width, plane_row(out, y));
    }
}

KERNEL(dequantise, (float *restrict out, const int32_t *bins, float width, float start, int count),
       (out, bins, width, start, count)) {
    for (int i = 0; i < count; i++)
        out[i] = (float)bins[i] * width + (bins[i] > 0 ? start : bins[i] < 0 ? -start : 0);
}

static void fill_subband(Synthesis *synthesis, Plane out) {
    const WsqTables *tables = synthesis->tables;
    int subband = synthesis->subband++;
    float width = subband < WSQ_CODED_SUBBANDS ? tables->bin_width[subband] : 0;
    if (width == 0) {
        memset(out.values, 0, sizeof(float) * (size_t)plane_area(out));
        return;
    }
    float start = tables->zero_width[subband] / 2 - tables->centre * width;
    dequantise(out.values, synthesis->bins, width, start, plane_area(out));
    synthesis->bins += plane_area(out);
}

static Plane rebuild(Synthesis *synthesis, Axis across, Axis down) {
    Plane band = plane_new(across.length, down.length, synthesis->arena), parts[2][2];
    if (*synthesis->node++ == '.') {
        fill_subband(synthesis, band);
        return band;
    }
    ArenaMark mark = arena_mark(synthesis->arena);
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++)
            parts[y ^ down.mirrored][x ^ across.mirrored] =
                rebuild(synthesis, part_of(across, x), part_of(down, y));
    join(synthesis, parts, band);
    arena_release(synthesis->arena, mark);
    return band;
}

Plane wsq_reconstruct(const WsqTables *tables, const int32_t *bins, int width, int height,
                      Arena *arena) {
    Synthesis synthesis = {.tables = tables, .node = TREE, .bins = bins, .arena = arena};
    synthesis.even_taps = tables->low.length % 2 == 0;
    for (int parity = 0; parity < 2; parity++)
        synthesis.phases[parity] = phase_for(tables, parity, synthesis.even_taps);
    return rebuild(&synthesis, (Axis){width, false}, (Axis){height, false});
}

/* Appends the areas of the subbands under a node, and moves past it. */
static void list_areas(const char **node, Axis across, Axis down, int **areas) {
    if (*(*node)++ == '.')
        *(*areas)++ = across.length * down.length;
    else
        for (int i = 0; i < 4; i++)
            list_areas(node, part_of(across, i % 2), part_of(down, i / 2), areas);
}

size_t wsq_bin_count(const WsqTables *tables, int width, int height, int subbands) {
    const char *node = TREE;
    int areas[WSQ_SUBBANDS] = {0}, *end = areas;
    list_areas(&node, (Axis){width, false}, (Axis){height, false}, &end);
    size_t count = 0;
    for (int i = 0; i < subbands; i++)
        count += tables->bin_width[i] != 0 ? (size_t)areas[i] : 0;
    return count;
}
