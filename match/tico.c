/* M. Tico and P. Kuosmanen, "Fingerprint matching using an orientation-based minutia descriptor",
 * IEEE TPAMI 25(8), 2003. It stands in for the facet paper's matcher, which is not available.
 *
 * Pairs of minutiae are ranked by s^2 / (row sum + column sum - s), s being the likeness of their
 * descriptors. Each of the best few gives a rigid alignment, under which minutiae are paired
 * greedily. The score is (sum of s)^2 / (nA nB), counting the minutiae in the overlap. */
#include "match/rings.h"

enum { MOST_MINUTIAE = 64, ALIGNMENTS = 4, MOST_CLOSE_PAIRS = 256 };

static const float PAIR_DISTANCE = 12.0f;  /* px */
static const float PAIR_ANGLE = 0.52f;     /* radians */
static const float FEWEST_COUNTED = 20.0f; /* minutiae: a sliver of overlap proves little */

/* The knee and limit follow exp(-16 x), x being the difference over a right angle. */
static const RingLayout LAYOUT = {
    {{27, 10, false}, {45, 16, false}, {63, 22, false}, {81, 28, false}}, 6, 20, 40};

struct Prepared {
    Landmarks marks;
    Rings rings;
};

static const Prepared *prepare(const Template *template, Arena *arena) {
    Prepared *prepared = NEW(arena, Prepared, 1);
    prepared->marks = landmarks_new(template, MOST_MINUTIAE, arena);
    prepared->rings = rings_new(&prepared->marks, &LAYOUT, arena);
    return prepared;
}

/* Two templates and the likeness of their minutiae, a row for each of a's. */
typedef struct {
    const Landmarks *a, *b;
    const float *likeness;
} Comparison;

KERNEL(rank_pairs, (float *restrict ranks, const float *likeness, int rows, int columns),
       (ranks, likeness, rows, columns)) {
    float column_sums[MOST_MINUTIAE] = {0};
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            column_sums[j] += likeness[i * columns + j];
    for (int i = 0; i < rows; i++, likeness += columns, ranks += columns) {
        float row_sum = sum_of(likeness, columns);
        for (int j = 0; j < columns; j++)
            ranks[j] = likeness[j] * likeness[j] / (row_sum + column_sums[j] - likeness[j] + 1e-6f);
    }
}

typedef struct {
    int first, second;
    float likeness;
} Close;

/* The pairs within both tolerances, most alike first. */
static int list_close(Comparison c, Motion motion, Close *close) {
    Couple couples[MOST_CLOSE_PAIRS];
    Tolerance tolerance = {PAIR_DISTANCE, 0, PAIR_ANGLE};
    int count = landmarks_within(c.a, c.b, motion, tolerance, couples, MOST_CLOSE_PAIRS);
    for (int k = 0; k < count; k++) {
        int i = couples[k].first, j = couples[k].second, at = k;
        float likeness = c.likeness[i * c.b->padded + j];
        for (; at > 0 && close[at - 1].likeness < likeness; at--)
            close[at] = close[at - 1];
        close[at] = (Close){i, j, likeness};
    }
    return count;
}

static float count_in_overlap(const Landmarks *marks, const bool *paired, Motion motion,
                              const Field *other) {
    int count = 0;
    for (int i = 0; i < marks->count; i++)
        count += paired[i] || quality_under(other, moved(motion, landmark_place(marks, i)));
    return max_float((float)count, FEWEST_COUNTED);
}

static float score_alignment(Comparison c, int i, int j, Pairing *pairing) {
    Motion motion = motion_new(landmark_place(c.a, i), landmark_place(c.b, j),
                               c.b->direction[j] - c.a->direction[i]);
    Close close[MOST_CLOSE_PAIRS];
    bool in_a[MOST_MINUTIAE] = {0}, in_b[MOST_MINUTIAE] = {0};
    float sum = 0;
    pairing->count = 0;
    for (int k = 0, count = list_close(c, motion, close); k < count; k++) {
        if (in_a[close[k].first] || in_b[close[k].second])
            continue;
        in_a[close[k].first] = in_b[close[k].second] = true;
        pairing->first[pairing->count] = close[k].first;
        pairing->second[pairing->count++] = close[k].second;
        sum += close[k].likeness;
    }
    return sum * sum /
           (count_in_overlap(c.a, in_a, motion, &c.b->field) *
            count_in_overlap(c.b, in_b, motion_reversed(motion), &c.a->field));
}

static float compare_in_order(const Prepared *a, const Prepared *b, Arena *scratch,
                              Pairing *pairing) {
    Comparison c = {&a->marks, &b->marks, rings_compare(&a->rings, &b->rings, scratch)};
    int columns = c.b->padded, pairs = c.a->count * columns, best[ALIGNMENTS];
    float *ranks = NEW(scratch, float, pairs), highest = 0;
    rank_pairs(ranks, c.likeness, c.a->count, columns);
    for (int k = select_highest(ranks, pairs, ALIGNMENTS, best, scratch); k-- > 0;) {
        Pairing tried;
        float score = score_alignment(c, best[k] / columns, best[k] % columns, &tried);
        if (pairing && score > highest)
            *pairing = tried;
        highest = max_float(highest, score);
    }
    return highest;
}

static float compare(const Prepared *first, const Prepared *second, Arena *scratch,
                     Pairing *pairing) {
    return compare_either_way(compare_in_order, first, second, scratch, pairing);
}

const Matcher tico_matcher = {
    .method = {.name = "tico",
               .version = 1,
               .summary = "orientation descriptors and a rigid alignment",
               .source = "Tico and Kuosmanen, IEEE TPAMI 25(8), 2003"},
    .prepare = prepare,
    .compare = compare,
};
