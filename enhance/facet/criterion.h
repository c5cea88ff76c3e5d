/* How badly a binary block explains a grey one: equation 17 of the facet paper. */
#pragma once

#include "image/image.h"

typedef struct {
    int count, sum, squares;
} Moments;

/* What the candidates of one block are judged against. */
typedef struct {
    int width, height; /* px, at most 128 */
    int16_t *levels;
    Moments moments;
    uint8_t *scratch;
} GreyBlock;

/* The box lies inside the image. */
GreyBlock facet_block(Image grey, Box box, Arena *arena);

/* For the block of `candidate` whose corner is at (x, 0). `cos_squared` is of the ridge
 * orientation. An empty class adds nothing, and no variance is taken as less than that of rounding
 * to whole grey levels. */
double facet_criterion(const GreyBlock *block, Image candidate, int x, double cos_squared,
                       double rho);
