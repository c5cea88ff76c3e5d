/* Where the six baselines start and end: the print's part of the image with its contrast levelled,
 * its orientation in tiles, and the step from a filtered picture to the ridge map. */
#pragma once

#include "enhance/parts/show.h"
#include "image/orientation.h"

enum {
    TILE = 8,           /* px: the side of a square that is filtered in one way */
    CANVAS_MARGIN = 16, /* px around the print's bounds: how far a filter may reach */
};

typedef struct {
    int column, row;
} Tile;

typedef struct {
    const Enhancement *job;
    Box box;     /* in the image, which it may leave */
    Plane grey;  /* of the box: locally of mean 0 and variance 1, and 0 off the print's tiles */
    Tile *tiles; /* those that touch the print */
    int tile_count;
} Canvas;

/* "Locally" is under a Gaussian of `levelling` px. */
Canvas canvas_open(const Enhancement *job, double levelling);

#define LEVELLING_PARAM                                                                            \
    { "level", PARAM_REAL, "8", 4, 500, "sigma of the area in which contrast is levelled, px" }

/* A plane of the canvas's size, all 0. */
Plane canvas_plane(const Canvas *canvas);

/* The gradient orientation of each tile, smoothed by a Gaussian of `smoothing` px. */
Orientation canvas_orientation(const Canvas *canvas, double smoothing);

/* The same as angles, which are also offered as a picture. */
Plane canvas_angles(const Canvas *canvas, double smoothing);

/* The declaration of that smoothing as a parameter. */
#define SMOOTHING_PARAM(initial)                                                                   \
    { "smooth", PARAM_REAL, initial, 2, 40, "sigma of the smoothing of orientation, px" }

/* Marks as ridge what is negative in `filtered`, whose top left corner is the canvas's. */
void canvas_finish(const Canvas *canvas, Plane filtered, Image map);

/* A tile's own value in a plane of tiles, and its first in a plane of pixels. */
static inline float *tile_value(Plane tiles, Tile tile) {
    return plane_row(tiles, tile.row) + tile.column;
}

static inline float *tile_corner(Plane pixels, Tile tile) {
    return plane_row(pixels, tile.row * TILE) + tile.column * TILE;
}
