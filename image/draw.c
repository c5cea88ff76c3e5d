#include "image/draw.h"

#include "core/numeric.h"

#include <string.h>

enum { CHANNELS = 3, DASH_SPACING = 12 /* px */ };

static const float TAIL_RADII = 3.5f;  /* from a marker's centre to the end of its tail */
static const float DASH_REACH = 4.5f;  /* px, to either side of a dash's centre */
static const float DASH_WIDTH = 1.5f;  /* px */
static const float FIELD_FADE = 0.65f; /* of the print under an orientation field */

static uint8_t *picture_at(Picture picture, int x, int y) {
    return picture.pixels + CHANNELS * ((ptrdiff_t)y * picture.width + x);
}

static Picture picture_white(int width, int height, Arena *arena) {
    return (Picture){width, height, image_filled(CHANNELS * width, height, 255, arena).pixels};
}

static uint8_t blend(uint8_t under, uint8_t over, float share) {
    return (uint8_t)nearest((float)under + share * (float)(over - under));
}

Picture picture_from_image(Image image, float fade, Arena *arena) {
    Picture picture = picture_white(image.width, image.height, arena);
    for (size_t i = 0; i < image_area(image); i++)
        memset(picture.pixels + CHANNELS * i, blend(image.pixels[i], 255, fade), CHANNELS);
    return picture;
}

Image picture_to_image(Picture picture, Arena *arena) {
    Image image = image_new(picture.width, picture.height, arena);
    for (size_t i = 0; i < image_area(image); i++) {
        const uint8_t *colour = picture.pixels + CHANNELS * i;
        image.pixels[i] = (uint8_t)((colour[0] + 2 * colour[1] + colour[2] + 2) / 4);
    }
    return image;
}

/* A picture's bytes as one wide grey image. */
static Image channels_of(Picture picture) {
    return (Image){CHANNELS * picture.width, picture.height, picture.pixels};
}

Picture picture_beside(const Picture *panels, int count, int gap, Arena *arena) {
    int width = -gap, height = 0;
    for (int i = 0; i < count; i++) {
        width += panels[i].width + gap;
        height = max_int(height, panels[i].height);
    }
    Picture row = picture_white(width, height, arena);
    for (int i = 0, x = 0; i < count; x += panels[i++].width + gap)
        image_paste(channels_of(row), channels_of(panels[i]), CHANNELS * x, 0);
    return row;
}

/* Inks a pixel whose centre is `distance` px from the middle of a stroke. */
static void ink(Picture picture, int x, int y, float distance, Pen pen) {
    float share = clamp_float(pen.width / 2 + 0.5f - distance, 0, 1);
    uint8_t *pixel = picture_at(picture, x, y);
    pixel[0] = blend(pixel[0], pen.colour.red, share);
    pixel[1] = blend(pixel[1], pen.colour.green, share);
    pixel[2] = blend(pixel[2], pen.colour.blue, share);
}

/* The pixels from `first` to before `end`. */
typedef struct {
    int first, end;
} Span;

/* The pixels, of `size` in all, that are within `margin` of the stretch from a to b. */
static Span span_around(float a, float b, float margin, int size) {
    return (Span){(int)clamp_float(min_float(a, b) - margin, 0, (float)size),
                  (int)clamp_float(max_float(a, b) + margin + 1, 0, (float)size)};
}

void draw_line(Picture picture, Spot from, Spot to, Pen pen) {
    float dx = to.x - from.x, dy = to.y - from.y, square = max_float(dx * dx + dy * dy, 1e-6f);
    float margin = pen.width / 2 + 1;
    Span rows = span_around(from.y, to.y, margin, picture.height);
    for (int y = rows.first; y < rows.end; y++) {
        float py = (float)y - from.y;
        float enter = dy == 0 ? 0 : clamp_float((py - margin) / dy, 0, 1);
        float leave = dy == 0 ? 1 : clamp_float((py + margin) / dy, 0, 1);
        Span columns = span_around(from.x + enter * dx, from.x + leave * dx, margin, picture.width);
        for (int x = columns.first; x < columns.end; x++) {
            float px = (float)x - from.x, along = clamp_float((px * dx + py * dy) / square, 0, 1);
            ink(picture, x, y, hypotf(px - along * dx, py - along * dy), pen);
        }
    }
}

void draw_mark(Picture picture, Spot centre, MarkShape shape, float radius, Pen pen) {
    float margin = radius + pen.width / 2 + 1;
    Span rows = span_around(centre.y, centre.y, margin, picture.height);
    Span columns = span_around(centre.x, centre.x, margin, picture.width);
    for (int y = rows.first; y < rows.end; y++)
        for (int x = columns.first; x < columns.end; x++) {
            float dx = fabsf((float)x - centre.x), dy = fabsf((float)y - centre.y);
            float out = shape == MARK_CIRCLE ? hypotf(dx, dy) : max_float(dx, dy);
            ink(picture, x, y, fabsf(out - radius), pen);
        }
}

static Spot spot_towards(Spot from, float direction, float distance) {
    return (Spot){from.x + distance * cosf(direction), from.y + distance * sinf(direction)};
}

void draw_marker(Picture picture, Spot centre, float direction, MarkShape shape, float radius,
                 Pen pen) {
    draw_mark(picture, centre, shape, radius, pen);
    draw_line(picture, spot_towards(centre, direction, radius),
              spot_towards(centre, direction, TAIL_RADII * radius), pen);
}

Image draw_orientation(Image grey, Image mask, Plane angles, int cell, Box area, Arena *arena) {
    Picture picture = picture_from_image(grey, FIELD_FADE, arena);
    int step = divide_up(DASH_SPACING, cell);
    for (int row = step / 2; row < angles.height; row += step)
        for (int column = step / 2; column < angles.width; column += step) {
            int x = area.x + column * cell + cell / 2, y = area.y + row * cell + cell / 2;
            if (x < 0 || y < 0 || x >= mask.width || y >= mask.height || !image_row(mask, y)[x])
                continue;
            Spot centre = {(float)x, (float)y};
            float angle = plane_row(angles, row)[column];
            draw_line(picture, spot_towards(centre, angle, -DASH_REACH),
                      spot_towards(centre, angle, DASH_REACH), (Pen){.width = DASH_WIDTH});
        }
    return picture_to_image(picture, arena);
}
