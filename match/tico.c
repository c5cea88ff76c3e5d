/* M. Tico and P. Kuosmanen, "Fingerprint matching using an orientation-based minutia descriptor",
 * IEEE TPAMI 25(8), 2003. It stands in for the facet paper's matcher, which is not available.
 *
 * Pairs of minutiae are ranked by s^2 / (row sum + column sum - s), s being the likeness of their
 * descriptors. Each of the best few gives a rigid alignment, under which minutiae are paired
 * greedily. The score is (sum of s)^2 / (nA nB), counting the minutiae in the overlap.
 * docs/pipeline.md lists the departures. */
#include "match/compass.h"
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
    Compass compass;
    Rings rings;
};

static const Prepared *prepare(const Template *template, Arena *arena) {
    Prepared *prepared = NEW(arena, Prepared, 1);
    prepared->marks = landmarks_new(template, MOST_MINUTIAE, arena);
    prepared->compass = compass_new(&prepared->marks, arena);
    prepared->rings = rings_new(&prepared->marks, &LAYOUT, arena);
    return prepared;
}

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

static float likeness_of(Comparison c, Couple couple) {
    return c.likeness[couple.first * c.b->padded + couple.second];
}

/* The couples within both tolerances, most alike first. */
static int list_close(Comparison c, Motion motion, Couple *close) {
    Tolerance tolerance = {PAIR_DISTANCE, 0, PAIR_ANGLE};
    int count = couples_within(c.a, c.compass, motion, tolerance, close, MOST_CLOSE_PAIRS);
    for (int k = 1; k < count; k++) {
        Couple couple = close[k];
        int at = k;
        for (; at > 0 && likeness_of(c, close[at - 1]) < likeness_of(c, couple); at--)
            close[at] = close[at - 1];
        close[at] = couple;
    }
    return count;
}

static float count_in_overlap(const Landmarks *marks, const bool *paired, Motion motion,
                              const RidgeField *other) {
    float x[MOST_MINUTIAE], y[MOST_MINUTIAE], qualities[MOST_MINUTIAE];
    int padded = marks->padded, count = 0;
    for (int i = 0; i < padded; i++) {
        Place place = moved(motion, landmark_place(marks, i));
        x[i] = place.x;
        y[i] = place.y;
    }
    qualities_under(qualities, other, x, y, round_up(marks->count, LANES));
    for (int i = 0; i < marks->count; i++)
        count += paired[i] | (qualities[i] > 0);
    return max_float((float)count, FEWEST_COUNTED);
}

typedef struct {
    float score;
    int count;
    Couple couples[MOST_CLOSE_PAIRS + SPARE_COUPLES];
} Alignment;

static void align(Alignment *alignment, Comparison c, Couple on) {
    Motion motion = motion_new(landmark_place(c.a, on.first), landmark_place(c.b, on.second),
                               c.b->direction[on.second] - c.a->direction[on.first]);
    bool in_a[MOST_MINUTIAE] = {0}, in_b[MOST_MINUTIAE] = {0};
    float sum = 0;
    alignment->count = 0;
    for (int k = 0, close = list_close(c, motion, alignment->couples); k < close; k++) {
        Couple couple = alignment->couples[k];
        if (in_a[couple.first] || in_b[couple.second])
            continue;
        in_a[couple.first] = in_b[couple.second] = true;
        alignment->couples[alignment->count++] = couple;
        sum += likeness_of(c, couple);
    }
    alignment->score = sum * sum /
                       (count_in_overlap(c.a, in_a, motion, &c.b->field) *
                        count_in_overlap(c.b, in_b, motion_reversed(motion), &c.a->field));
}

static float compare(const Prepared *first, const Prepared *second, Arena *scratch,
                     Pairing *pairing) {
    Ordered pair = put_in_order(first, second);
    ArenaMark mark = arena_mark(scratch);
    Comparison c = {&pair.a->marks, &pair.b->marks, &pair.b->compass,
                    rings_compare(&pair.a->rings, &pair.b->rings, scratch)};
    float *ranks = NEW(scratch, float, c.a->count *c.b->padded), highest = 0;
    rank_pairs(ranks, c.likeness, c.a->count, c.b->padded);
    Couple best[ALIGNMENTS];
    pairing_report(pairing, pair, NULL, 0);
    for (int k = couples_highest(c, ranks, ALIGNMENTS, best, scratch); k-- > 0;) {
        Alignment alignment;
        align(&alignment, c, best[k]);
        if (alignment.score > highest)
            pairing_report(pairing, pair, alignment.couples, alignment.count);
        highest = max_float(highest, alignment.score);
    }
    arena_release(scratch, mark);
    return highest;
}

const Matcher tico_matcher = {
    .method = {.name = "tico",
               .version = 1,
               .summary = "Orientation descriptors and a rigid alignment",
               .source = "Tico and Kuosmanen, IEEE TPAMI 25(8), 2003"},
    .prepare = prepare,
    .compare = compare,
};
