#include "image/image.h"

#include "core/numeric.h"

#include <string.h>

Image image_new(int width, int height, Arena *arena) {
    return (Image){width, height, arena_take(arena, (size_t)width * (size_t)height)};
}

Image image_filled(int width, int height, uint8_t value, Arena *arena) {
    Image image = image_new(width, height, arena);
    memset(image.pixels, value, image_area(image));
    return image;
}

Image image_crop(Image image, Box box, Arena *arena) {
    Image part = image_new(box.width, box.height, arena);
    int from = clamp_int(-box.x, 0, box.width), to = clamp_int(image.width - box.x, 0, box.width);
    for (int y = 0; y < box.height; y++) {
        const uint8_t *source = image_row(image, clamp_int(box.y + y, 0, image.height - 1));
        uint8_t *row = image_row(part, y);
        memset(row, source[0], (size_t)from);
        if (from < to)
            memcpy(row + from, source + (box.x + from), (size_t)(to - from));
        memset(row + to, source[image.width - 1], (size_t)(box.width - to));
    }
    return part;
}

void image_paste(Image image, Image part, int x, int y) {
    int from = max_int(0, -x), to = min_int(part.width, image.width - x);
    for (int row = max_int(0, -y); from < to && row < min_int(part.height, image.height - y); row++)
        memcpy(image_row(image, y + row) + x + from, image_row(part, row) + from,
               (size_t)(to - from));
}

KERNEL(halve_row, (uint8_t *restrict out, const uint8_t *upper, const uint8_t *lower, int width),
       (out, upper, lower, width)) {
    for (ptrdiff_t x = 0; x < width / 2; x++)
        out[x] =
            (uint8_t)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) >> 2);
    if (width % 2)
        out[width / 2] = (uint8_t)((upper[width - 1] + lower[width - 1] + 1) >> 1);
}

Image image_halved(Image image, Arena *arena) {
    Image half = image_new(divide_up(image.width, 2), divide_up(image.height, 2), arena);
    for (int y = 0; y < half.height; y++)
        halve_row(image_row(half, y), image_row(image, 2 * y),
                  image_row(image, min_int(2 * y + 1, image.height - 1)), image.width);
    return half;
}
