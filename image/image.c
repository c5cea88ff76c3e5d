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
