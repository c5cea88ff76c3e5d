/* Drawing for people: smooth lines and marks over a print. Whatever leaves the picture is dropped.
 */
#pragma once

#include "image/io.h"
#include "image/plane.h"

typedef struct {
    uint8_t red, green, blue;
} Colour;

typedef struct {
    Colour colour;
    float width; /* px */
} Pen;

typedef struct {
    float x, y;
} Spot;

typedef enum { MARK_CIRCLE, MARK_SQUARE } MarkShape;

/* A grey image as a picture to draw on, faded towards white by 0 to 1. */
Picture picture_from_image(Image image, float fade, Arena *arena);

/* Its brightness. */
Image picture_to_image(Picture picture, Arena *arena);

/* Panels in a row on white, level at the top and `gap` px apart. */
Picture picture_beside(const Picture *panels, int count, int gap, Arena *arena);

void draw_line(Picture picture, Spot from, Spot to, Pen pen);
void draw_mark(Picture picture, Spot centre, MarkShape shape, float radius, Pen pen);

/* A mark with a tail in a direction, as minutiae are drawn. */
void draw_marker(Picture picture, Spot centre, float direction, MarkShape shape, float radius,
                 Pen pen);

/* An orientation field as dashes over the faded grey image, wherever `mask` is not 0. `angles` has
 * an angle along the ridge for each cell of `cell` px (which may be 1), and its first cell has its
 * corner at (area.x, area.y): pass image_box(grey) or a print's bounds. */
Image draw_orientation(Image grey, Image mask, Plane angles, int cell, Box area, Arena *arena);
