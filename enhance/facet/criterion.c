#include "enhance/facet/criterion.h"

#include "core/numeric.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_WIDTH = 16 }; /* px: a row of this length is copied in one move */

static const double LEAST_VARIANCE = 1.0 / 12; /* grey levels squared */

typedef struct {
    Moments valley;
    int horizontal, vertical; /* adjacent pairs that differ */
} Tally;

/* Lays the block's rows end to end in its scratch, so that each sum is one long loop. */
INLINE const uint8_t *gather(GreyBlock block, Image image, int x, int y) {
    for (int row = 0; row < block.height; row++)
        if (block.width == USUAL_WIDTH)
            memcpy(block.scratch + row * USUAL_WIDTH, image_row(image, y + row) + x, USUAL_WIDTH);
        else
            memcpy(block.scratch + row * block.width, image_row(image, y + row) + x,
                   (size_t)block.width);
    return block.scratch;
}

KERNEL(load_block, (GreyBlock * block, Image grey, int x, int y), (block, grey, x, y)) {
    const uint8_t *pixels = gather(*block, grey, x, y);
    int16_t *restrict levels = block->levels;
    Moments all = {.count = block->width * block->height};
    for (int i = 0; i < all.count; i++) {
        levels[i] = pixels[i];
        all.sum += levels[i];
        all.squares += levels[i] * levels[i];
    }
    block->moments = all;
}

GreyBlock facet_block(Image grey, Box box, Arena *arena) {
    GreyBlock block = {box.width, box.height, NEW(arena, int16_t, box.height * box.width),
                       .scratch = NEW(arena, uint8_t, (box.height + 1) * box.width)};
    load_block(&block, grey, box.x, box.y);
    return block;
}

INLINE int count_differing(const uint8_t *a, const uint8_t *b, int n) {
    int total = 0;
    for (int i = 0; i < n; i++)
        total += abs(a[i] - b[i]);
    return total / VALLEY;
}

/* Products of 16-bit numbers, which vector units sum fastest. */
INLINE Moments valley_moments(const int16_t *levels, const uint8_t *binary, int n) {
    int count = 0, sum = 0, squares = 0;
    for (int i = 0; i < n; i++) {
        int16_t shade = binary[i], level = (int16_t)(levels[i] & shade);
        count += shade * shade;
        sum += level * shade;
        squares += level * level;
    }
    return (Moments){count / (VALLEY * VALLEY), sum / VALLEY, squares};
}

/* The last row is laid down twice, so that every pixel has one after it and one below it. */
KERNEL(tally_block, (const GreyBlock *block, Image candidate, int x, Tally *tally),
       (block, candidate, x, tally)) {
    int width = block->width, n = block->moments.count, wrapped = 0;
    const uint8_t *b = gather(*block, candidate, x, 0);
    gather((GreyBlock){width, 1, .scratch = block->scratch + n}, candidate, x, block->height - 1);
    for (int row_end = width; row_end <= n; row_end += width)
        wrapped += b[row_end - 1] != b[row_end];
    *tally = (Tally){valley_moments(block->levels, b, n), count_differing(b, b + 1, n) - wrapped,
                     count_differing(b, b + width, n)};
}

/* One class's share of the prediction term, equation 13. */
static double class_cost(Moments class) {
    if (class.count == 0)
        return 0;
    double n = class.count;
    double variance = (n * class.squares - (double)class.sum * class.sum) / (n * n);
    return log(n) + (n - 3) / 2 * log(variance > LEAST_VARIANCE ? variance : LEAST_VARIANCE);
}

double facet_criterion(const GreyBlock *block, Image candidate, int x, double cos_squared,
                       double rho) {
    Tally t;
    tally_block(block, candidate, x, &t);
    Moments all = block->moments;
    Moments ridge = {all.count - t.valley.count, all.sum - t.valley.sum,
                     all.squares - t.valley.squares};
    return class_cost(ridge) + class_cost(t.valley) +
           rho * (cos_squared * t.horizontal + (1 - cos_squared) * t.vertical);
}
