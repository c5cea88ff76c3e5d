#include "image/turn.h"

#include "core/numeric.h"

static float pixel_or_white(Image image, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < image.width && y < image.height;
    return inside ? (float)image_row(image, y)[x] : 255;
}

static uint8_t bilinear(Image image, float x, float y) {
    int left = (int)floorf(x), top = (int)floorf(y);
    float right = x - (float)left, rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = (1 - right) * pixel_or_white(image, left, top + i) +
                  right * pixel_or_white(image, left + 1, top + i);
    return (uint8_t)nearest(rows[0] + (y - (float)top) * (rows[1] - rows[0]));
}

Image image_turned(Image image, float angle, Arena *arena) {
    float c = cosf(angle), s = sinf(angle);
    float width = (float)image.width, height = (float)image.height;
    Image turned = image_new((int)nearest(fabsf(c) * width + fabsf(s) * height),
                             (int)nearest(fabsf(s) * width + fabsf(c) * height), arena);
    for (int y = 0; y < turned.height; y++)
        for (int x = 0; x < turned.width; x++) {
            float u = (float)x - (float)(turned.width - 1) / 2;
            float v = (float)y - (float)(turned.height - 1) / 2;
            image_row(turned, y)[x] =
                bilinear(image, (width - 1) / 2 + c * u + s * v, (height - 1) / 2 - s * u + c * v);
        }
    return turned;
}
