/* Resampling with the three-lobed Lanczos kernel, widened when shrinking. It passes ridges of four
 * pixels and more nearly unchanged, where bilinear interpolation loses a fifth of their contrast.
 *
 * Output rows are made in bands. Each is first mixed from whole input rows; then the band is turned
 * on its side, so that the pass along the rows also works on vectors. */
#include "core/numeric.h"
#include "core/vector.h"
#include "image/scale.h"

#include <string.h>

enum { LOBES = 3, BAND = 2 * LANES };

/* Output pixel i is the sum over t < taps of weights[i * taps + t] * input[first[i] + t]. */
typedef struct {
    int taps;
    int *first;
    float *weights;
} Filter;

static float lanczos(float distance) {
    float angle = PI * distance;
    if (fabsf(distance) >= LOBES)
        return 0;
    if (fabsf(distance) < 0.01f)
        return 1;
    return LOBES * quick_sin(angle) * quick_sin(angle / LOBES) / (angle * angle);
}

/* Beyond an edge the edge repeats, so what falls outside is added to the last tap inside. */
static Filter filter_new(int from, int to, Arena *arena) {
    double step = (double)from / to, width = fmax(step, 1);
    int span = (int)ceil(2 * LOBES * width), taps = min_int(span, from);
    Filter filter = {taps, NEW(arena, int, to), NEW_ZEROED(arena, float, to *taps)};
    for (int i = 0; i < to; i++) {
        double centre = (i + 0.5) * step - 0.5;
        int start = (int)floor(centre - LOBES * width) + 1;
        int first = filter.first[i] = clamp_int(start, 0, from - taps);
        float *weights = filter.weights + i * taps, sum = 0;
        for (int at = start; at < start + span; at++) {
            float weight = lanczos((float)((at - centre) / width));
            weights[clamp_int(at, 0, from - 1) - first] += weight;
            sum += weight;
        }
        for (int t = 0; t < taps; t++)
            weights[t] /= sum;
    }
    return filter;
}

KERNEL(mix_rows, (float *restrict sums, Image image, Filter filter, int y),
       (sums, image, filter, y)) {
    const float *weights = filter.weights + y * filter.taps;
    memset(sums, 0, sizeof(float) * (size_t)image.width);
    for (int t = 0; t < filter.taps; t += 2) {
        int next = min_int(t + 1, filter.taps - 1);
        const uint8_t *upper = image_row(image, filter.first[y] + t);
        const uint8_t *lower = image_row(image, filter.first[y] + next);
        float upper_weight = weights[t], lower_weight = next > t ? weights[next] : 0;
        for (int x = 0; x < image.width; x++)
            sums[x] += upper_weight * (float)upper[x] + lower_weight * (float)lower[x];
    }
}

KERNEL(turn_band, (float *restrict columns, const float *rows, int width), (columns, rows, width)) {
    for (int x = 0; x < width; x++)
        for (int y = 0; y < BAND; y++)
            columns[x * BAND + y] = rows[y * width + x];
}

KERNEL(mix_columns, (Floats *restrict out, const Floats *columns, Filter filter, int width),
       (out, columns, filter, width)) {
    for (int x = 0; x < width; x++) {
        const float *weights = filter.weights + x * filter.taps;
        const Floats *column = columns + 2 * filter.first[x];
        Floats upper = {0}, lower = {0};
        for (int t = 0; t < filter.taps; t++) {
            upper += weights[t] * column[2 * t];
            lower += weights[t] * column[2 * t + 1];
        }
        out[2 * x] = upper;
        out[2 * x + 1] = lower;
    }
}

KERNEL(store_band, (Image band, const float *columns, uint8_t *restrict levels),
       (band, columns, levels)) {
    for (int i = 0; i < band.width * BAND; i++)
        levels[i] = (uint8_t)clamp_int((int)(columns[i] + 0.5f), 0, 255);
    for (int y = 0; y < band.height; y++) {
        uint8_t *restrict row = image_row(band, y);
        for (int x = 0; x < band.width; x++)
            row[x] = levels[x * BAND + y];
    }
}

Image image_resize(Image image, int width, int height, Arena *arena) {
    if (width == image.width && height == image.height)
        return image_crop(image, image_box(image), arena);
    Image resized = image_new(width, height, arena);
    ArenaMark mark = arena_mark(arena);
    Filter across = filter_new(image.width, width, arena);
    Filter down = filter_new(image.height, height, arena);
    float *rows = NEW_ZEROED(arena, float, image.width *BAND);
    float *columns = NEW(arena, float, image.width *BAND), *mixed = NEW(arena, float, width *BAND);
    uint8_t *levels = NEW(arena, uint8_t, width * BAND);
    for (int top = 0; top < height; top += BAND) {
        Image band = {width, min_int(BAND, height - top), image_row(resized, top)};
        for (int y = 0; y < band.height; y++)
            mix_rows(rows + y * image.width, image, down, top + y);
        turn_band(columns, rows, image.width);
        mix_columns((Floats *)mixed, (const Floats *)columns, across, width);
        store_band(band, mixed, levels);
    }
    arena_release(arena, mark);
    return resized;
}
