/* Impostors are sampled by giving each pair a key and keeping the lowest. The cut is found by
 * counting keys a digit at a time, so no pair is stored unless it is kept. */
#include "dataset/pairs.h"

enum { KEY_BITS = 32, DIGIT_BITS = 16, DIGITS = 1 << DIGIT_BITS };

/* The samples that take part in impostor pairs, in order. */
typedef struct {
    int count;
    int32_t *samples;
    int32_t *next_finger; /* for each, the first one of a later finger */
    uint64_t *factors;    /* odd */
} Candidates;

/* Keys below `key` are kept, and the first `ties` of those equal to it. */
typedef struct {
    uint64_t key;
    int64_t ties;
} Cut;

static uint64_t pair_key(uint64_t factor, uint64_t other) {
    return factor * other >> KEY_BITS;
}

static int finger_end(const Dataset *dataset, int sample) {
    int end = sample + 1;
    while (end < dataset->sample_count &&
           dataset->samples[end].finger == dataset->samples[sample].finger)
        end++;
    return end;
}

static int taking_part(Protocol protocol, int impressions) {
    return protocol == PAIRS_FVC ? 1 : impressions;
}

Pairs pairs_count(const Dataset *dataset, Protocol protocol, int64_t most_impostors) {
    Pairs pairs = {0};
    for (int first = 0, end, earlier = 0; first < dataset->sample_count; first = end) {
        end = finger_end(dataset, first);
        pairs.genuine += (int64_t)(end - first) * (end - first - 1) / 2;
        pairs.impostors_possible += (int64_t)earlier * taking_part(protocol, end - first);
        earlier += taking_part(protocol, end - first);
    }
    pairs.impostor =
        pairs.impostors_possible < most_impostors ? pairs.impostors_possible : most_impostors;
    pairs.count = pairs.genuine + pairs.impostor;
    return pairs;
}

static Candidates list_candidates(const Dataset *dataset, const Hash *contents, Protocol protocol,
                                  Arena *arena) {
    int most = dataset->sample_count;
    Candidates all = {0, NEW(arena, int32_t, most), NEW(arena, int32_t, most),
                      NEW(arena, uint64_t, most)};
    for (int first = 0, end; first < most; first = end) {
        end = finger_end(dataset, first);
        int next_finger = all.count + taking_part(protocol, end - first);
        for (int sample = first; all.count < next_finger; sample++, all.count++) {
            all.samples[all.count] = sample;
            all.next_finger[all.count] = next_finger;
            all.factors[all.count] = hash_number(0, contents[sample]) | 1;
        }
    }
    return all;
}

/* Among the keys that start as the cut's does, finds its next digit. */
static Cut refine_cut(Candidates all, Cut cut, int shift, Arena *arena) {
    int64_t *counts = NEW_ZEROED(arena, int64_t, DIGITS);
    for (int a = 0; a < all.count; a++) {
        uint64_t factor = all.factors[a];
        for (int b = all.next_finger[a]; b < all.count; b++) {
            uint64_t digit = (pair_key(factor, all.factors[b]) - cut.key) >> shift;
            if (digit < DIGITS)
                counts[digit]++;
        }
    }
    for (; cut.ties > *counts; counts++) {
        cut.ties -= *counts;
        cut.key += (uint64_t)1 << shift;
    }
    return cut;
}

static Cut find_cut(Candidates all, const Pairs *pairs, Arena *arena) {
    if (pairs->impostor == pairs->impostors_possible)
        return (Cut){UINT64_MAX, 0};
    ArenaMark mark = arena_mark(arena);
    Cut cut = {0, pairs->impostor};
    for (int shift = KEY_BITS - DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS)
        cut = refine_cut(all, cut, shift, arena);
    arena_release(arena, mark);
    return cut;
}

static Pair *put_impostors(Candidates all, int a, Cut *cut, Pair *out) {
    uint64_t factor = all.factors[a], limit = cut->key;
    for (int b = all.next_finger[a]; b < all.count; b++) {
        uint64_t key = pair_key(factor, all.factors[b]);
        if (key <= limit && (key < limit || cut->ties-- > 0))
            *out++ = (Pair){all.samples[a], all.samples[b]};
    }
    return out;
}

Pairs pairs_choose(const Dataset *dataset, const Hash *contents, Protocol protocol,
                   int64_t most_impostors, Arena *arena) {
    Pairs pairs = pairs_count(dataset, protocol, most_impostors);
    Candidates all = list_candidates(dataset, contents, protocol, arena);
    Cut cut = find_cut(all, &pairs, arena);
    Pair *out = pairs.items = NEW(arena, Pair, pairs.count);
    for (int probe = 0, candidate = 0; probe < dataset->sample_count; probe++) {
        for (int mate = probe + 1, end = finger_end(dataset, probe); mate < end; mate++)
            *out++ = (Pair){probe, mate};
        if (candidate < all.count && all.samples[candidate] == probe)
            out = put_impostors(all, candidate++, &cut, out);
    }
    return pairs;
}
