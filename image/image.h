/* Eight-bit grey images. The origin is the top left pixel's centre, and ridges are dark. */
#pragma once

#include "core/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Rows follow each other without padding. The pixels belong to an arena. */
typedef struct {
    int width, height;
    uint8_t *pixels;
} Image;

/* The only two values in a ridge map. */
enum { RIDGE = 0, VALLEY = 255 };

typedef struct {
    int x, y, width, height;
} Box;

/* Its pixels are not set. */
Image image_new(int width, int height, Arena *arena);
Image image_filled(int width, int height, uint8_t value, Arena *arena);

/* A copy of a box. Where the box leaves the image, the nearest pixel is repeated. */
Image image_crop(Image image, Box box, Arena *arena);

/* Copies `part` into `image` with its corner at (x, y), dropping what falls outside. */
void image_paste(Image image, Image part, int x, int y);

/* The mean of each 2x2 pixels. */
Image image_halved(Image image, Arena *arena);

static inline uint8_t *image_row(Image image, int y) {
    return image.pixels + (ptrdiff_t)y * image.width;
}

static inline size_t image_area(Image image) {
    return (size_t)image.width * (size_t)image.height;
}

static inline Box image_box(Image image) {
    return (Box){0, 0, image.width, image.height};
}

static inline Box box_grown(Box box, int margin) {
    return (Box){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

/* A box whose sides lie on a grid of `cell` pixels, counted in those cells. */
static inline Box box_in_cells(Box box, int cell) {
    return (Box){box.x / cell, box.y / cell, box.width / cell, box.height / cell};
}
