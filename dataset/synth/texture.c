/* Noise and marks, for both the skin and its impressions. */
#include "core/numeric.h"
#include "dataset/synth/finger.h"

/* The sum of two bytes is triangular, which is near enough to normal. */
static Plane white_noise(int width, int height, float deviation, Random *random, Arena *arena) {
    enum { PER_DRAW = 4 };
    const float scale = deviation / 104.5f; /* the deviation of such a sum */
    Plane noise = plane_new(width, height, arena);
    uint64_t bits = 0;
    for (int i = 0; i < plane_area(noise); i++, bits >>= 16) {
        if (i % PER_DRAW == 0)
            bits = random_bits(random);
        noise.values[i] = scale * (float)((int)(bits & 255) + (int)(bits >> 8 & 255) - 255);
    }
    return noise;
}

Plane noise_plane(int width, int height, int grain, Random *random, Arena *arena) {
    const float interpolation_loss = 1.5f;
    if (grain == 1)
        return white_noise(width, height, 1, random, arena);
    Plane cells = white_noise(divide_up(width, grain), divide_up(height, grain), interpolation_loss,
                              random, arena);
    return plane_enlarge(cells, grain, width, height, arena);
}

void add_pit(Plane depths, float x, float y, float radius, float depth) {
    int left = max_int((int)(x - radius), 0), top = max_int((int)(y - radius), 0);
    int right = min_int((int)(x + radius) + 1, depths.width - 1);
    int bottom = min_int((int)(y + radius) + 1, depths.height - 1);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++) {
            float dx = (float)column - x, dy = (float)row - y;
            float *value = &plane_row(depths, row)[column];
            *value = max_float(*value, depth * (1 - (dx * dx + dy * dy) / (radius * radius)));
        }
}

void add_groove(Plane depths, float most_tilt, Random *random) {
    const float depth = 2.5f;
    float x = random_between(random, 0.15f, 0.85f) * (float)depths.width;
    float y = random_between(random, 0.15f, 0.85f) * (float)depths.height;
    float angle = random_between(random, -most_tilt, most_tilt);
    float bend = random_between(random, -0.004f, 0.004f); /* radians per pixel */
    float radius = random_between(random, 1.5f, 3.5f);
    int length = 50 + random_below(random, 150);
    x -= quick_cos(angle) * (float)length / 2;
    y -= quick_sin(angle) * (float)length / 2;
    for (int step = 0; step < length; step++) {
        float taper = quick_sin(PI * ((float)step + 0.5f) / (float)length);
        add_pit(depths, x, y, 0.5f + radius * taper, depth);
        angle += bend + random_between(random, -0.03f, 0.03f);
        x += quick_cos(angle);
        y += quick_sin(angle);
    }
}
