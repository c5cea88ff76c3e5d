#include "minutiae/bitmap.h"

#include "core/numeric.h"

#include <endian.h>
#include <string.h>

static Bitmap bitmap_new(int width, int height, Arena *arena) {
    int stride = width / 64 + 1, margin = stride + 2;
    uint64_t *words = NEW_ZEROED(arena, uint64_t, stride * height + 2 * margin);
    return (Bitmap){width, height, stride, words + margin};
}

static uint64_t eight_pixels(const uint8_t *pixels) {
    uint64_t bytes;
    memcpy(&bytes, pixels, sizeof bytes);
    return le64toh(bytes);
}

Bitmap bitmap_from_map(Image map, Image mask, uint8_t colour, Arena *arena) {
    const uint64_t low_bits = 0x0101010101010101U, gather_low_bits = 0x0102040810204080U;
    uint64_t flip = colour ? 0 : low_bits;
    Bitmap bitmap = bitmap_new(map.width, map.height, arena);
    for (int y = 0; y < map.height; y++) {
        const uint8_t *row = image_row(map, y), *inside = image_row(mask, y);
        for (int start = 0; start < map.width; start += 64) {
            uint64_t word = 0;
            for (int x = start; x < min_int(start + 64, map.width); x += 8) {
                uint64_t set = (eight_pixels(row + x) ^ flip) & eight_pixels(inside + x) & low_bits;
                word |= set * gather_low_bits >> 56 << (x - start);
            }
            *bitmap_word(bitmap, start, y) = word;
        }
    }
    return bitmap;
}

/* The eight neighbours of each pixel of a word, by compass point. */
typedef struct {
    uint64_t n, ne, e, se, s, sw, w, nw;
} Ring;

INLINE uint64_t east_of(const uint64_t *word) {
    return word[0] >> 1 | word[1] << 63;
}

INLINE uint64_t west_of(const uint64_t *word) {
    return word[0] << 1 | word[-1] >> 63;
}

INLINE Ring ring_of(const uint64_t *word, int stride) {
    const uint64_t *up = word - stride, *down = word + stride;
    return (Ring){*up,   east_of(up),   east_of(word), east_of(down),
                  *down, west_of(down), west_of(word), west_of(up)};
}

INLINE uint64_t two_of_three(uint64_t a, uint64_t b, uint64_t c) {
    return (a & b) | (c & (a | b));
}

INLINE uint64_t two_of_four(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return (a & b) | (c & d) | ((a | b) & (c | d));
}

/* Each row of the square adds up to a one and a two; then the ones and the twos are added. */
KERNEL(vote, (uint64_t *restrict out, Bitmap in), (out, in)) {
    for (int i = 0; i < in.stride * in.height; i++) {
        Ring r = ring_of(in.words + i, in.stride);
        uint64_t top = r.nw ^ r.n ^ r.ne, middle = r.w ^ in.words[i] ^ r.e, low = r.sw ^ r.s ^ r.se;
        uint64_t one = top ^ middle ^ low, a = two_of_three(top, middle, low);
        uint64_t b = two_of_three(r.nw, r.n, r.ne), c = two_of_three(r.w, in.words[i], r.e);
        uint64_t d = two_of_three(r.sw, r.s, r.se);
        uint64_t three_twos = (a & b & (c | d)) | (c & d & (a | b));
        out[i] = three_twos | (two_of_four(a, b, c, d) & one);
    }
}

Bitmap bitmap_smoothed(Bitmap bitmap, Arena *arena) {
    Bitmap smoothed = bitmap_new(bitmap.width, bitmap.height, arena);
    vote(smoothed.words, bitmap);
    return smoothed;
}

/* One half-step of Guo and Hall's parallel thinning (Communications of the ACM 32(3), 1989,
 * algorithm A1): a pixel goes if it joins nothing, is no line's end, and faces this step's side. */
INLINE uint64_t peel(uint64_t *restrict out, Bitmap in, bool second) {
    uint64_t removed = 0;
    for (int i = 0; i < in.stride * in.height; i++) {
        Ring r = ring_of(in.words + i, in.stride);
        uint64_t a = r.ne | r.e, b = r.se | r.s, c = r.sw | r.w, d = r.nw | r.n;
        uint64_t e = r.n | r.ne, f = r.e | r.se, g = r.s | r.sw, h = r.w | r.nw;
        uint64_t p = ~r.n & a, q = ~r.e & b, s = ~r.s & c, t = ~r.w & d;
        uint64_t one_piece = (p | q | s | t) & ~two_of_four(p, q, s, t);
        uint64_t two_or_three =
            two_of_four(a, b, c, d) & two_of_four(e, f, g, h) & ~(a & b & c & d & e & f & g & h);
        uint64_t sheltered = second ? (e | ~r.se) & r.e : (g | ~r.nw) & r.w;
        uint64_t going = in.words[i] & one_piece & two_or_three & ~sheltered;
        out[i] = in.words[i] ^ going;
        removed |= going;
    }
    return removed;
}

KERNEL(thin, (Bitmap bitmap, Bitmap spare), (bitmap, spare)) {
    /* What is still thick after this many layers is a blot, which holds no minutiae. */
    const int most_layers = 12;
    uint64_t removed = 1;
    for (int layer = 0; removed && layer < most_layers; layer++) {
        removed = peel(spare.words, bitmap, false);
        removed |= peel(bitmap.words, spare, true);
    }
}

void bitmap_thin(Bitmap bitmap, Arena *arena) {
    thin(bitmap, bitmap_new(bitmap.width, bitmap.height, arena));
}

/* Going round the ring, a clear pixel is followed by a set one at most once in each quarter. */
KERNEL(mark_nodes, (uint64_t *restrict out, Bitmap in), (out, in)) {
    for (int i = 0; i < in.stride * in.height; i++) {
        Ring r = ring_of(in.words + i, in.stride);
        uint64_t a = (~r.n & r.ne) | (~r.ne & r.e), b = (~r.e & r.se) | (~r.se & r.s);
        uint64_t c = (~r.s & r.sw) | (~r.sw & r.w), d = (~r.w & r.nw) | (~r.nw & r.n);
        uint64_t two = two_of_four(a, b, c, d) & ~(a ^ b ^ c ^ d) & ~(a & b & c & d);
        out[i] = in.words[i] & ~two & (a | b | c | d);
    }
}

Bitmap bitmap_nodes(Bitmap skeleton, Arena *arena) {
    Bitmap nodes = bitmap_new(skeleton.width, skeleton.height, arena);
    mark_nodes(nodes.words, skeleton);
    return nodes;
}
