/* What all methods share about one image: where the print is, and how clear it is there.
 * It comes from the grey image alone, once, so that no method can gain from a mask of its own. */
#pragma once

#include "image/image.h"
#include "image/stages.h"

enum {
    PRINT_VERSION = 1, /* raised whenever the working image, the mask or the quality changes */
    PRINT_CELL = 4,    /* px: the side of a cell of `quality` */
    PRINT_BLOCK = 16,  /* px: the grid to which `bounds` is aligned */
};

typedef struct {
    Image grey;    /* at the working scale */
    Image mask;    /* of the same size: 255 on the print, 0 elsewhere */
    Image quality; /* a value per cell: 0 off the print, else 1 (no ridges to see) to 255 */
    Box bounds;    /* holds the whole mask; whole blocks, so it may pass the right and lower edge */
} Print;

/* False if the image holds no print; the mask and bounds are then empty. */
bool print_find(Image grey, Stages *stages, Arena *arena, Print *print);

/* Whether any pixel of a box, which may leave the image, is on the print. */
bool print_touches(const Print *print, Box box);
