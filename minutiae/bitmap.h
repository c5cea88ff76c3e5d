/* Binary images with 64 pixels to a word, and the operations that work on whole words. */
#pragma once

#include "image/image.h"

/* Pixel x of a row is bit x % 64 of its word x / 64. Each row ends in at least one clear bit, and
 * clear rows lie above and below, so every pixel has eight neighbours to read. */
typedef struct {
    int width, height, stride; /* stride in words */
    uint64_t *words;
} Bitmap;

/* The pixels of that colour (RIDGE or VALLEY) under the mask. The width is a multiple of 8. */
Bitmap bitmap_from_map(Image map, Image mask, uint8_t colour, Arena *arena);

/* Each pixel becomes what most of its 3x3 square is. */
Bitmap bitmap_smoothed(Bitmap bitmap, Arena *arena);

/* Wears shapes down to lines one pixel wide, keeping their ends and connections. */
void bitmap_thin(Bitmap bitmap, Arena *arena);

/* The set pixels whose crossing number is not 2. */
Bitmap bitmap_nodes(Bitmap skeleton, Arena *arena);

static inline uint64_t *bitmap_word(Bitmap bitmap, int x, int y) {
    return bitmap.words + (ptrdiff_t)y * bitmap.stride + (x >> 6);
}

static inline bool bitmap_get(Bitmap bitmap, int x, int y) {
    return *bitmap_word(bitmap, x, y) >> (x & 63) & 1;
}

static inline void bitmap_clear(Bitmap bitmap, int x, int y) {
    *bitmap_word(bitmap, x, y) &= ~((uint64_t)1 << (x & 63));
}
