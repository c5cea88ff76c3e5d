#include "eval/run/output.h"

#include "enhance/enhancer.h"
#include "enhance/threshold.h"
#include "image/orientation.h"
#include "image/scale.h"

#include <math.h>

/* On the FVC sets, maps by flow, facet, mrf and willis correlate with their prints by 0.4 or more;
 * with other prints, by a median of 0.06 at most. */
static const double LEAST_CORRELATION = 0.15;
static const float RIDGE_COHERENCE = 0.4f; /* of a block: noise has far less */

static bool same_size(Image a, Image b) {
    return a.width == b.width && a.height == b.height;
}

bool output_check_size(Image output, Image original, Image working, Error *error) {
    if (same_size(output, original) || same_size(output, working))
        return true;
    error_set(error, false, "it is %d x %d, but the print is %d x %d", output.width, output.height,
              original.width, original.height);
    return !same_size(original, working) && FAIL(error, "%s, or %d x %d at the working scale",
                                                 error->message, working.width, working.height);
}

/* The number of grey levels, and the lightest: under the mask, if that has the output's size. */
static int count_levels(Image output, Image mask, int *lightest) {
    bool seen[256] = {0}, everywhere = !same_size(output, mask);
    for (size_t i = 0; i < image_area(output); i++)
        if (everywhere || mask.pixels[i])
            seen[output.pixels[i]] = true;
    int count = 0;
    for (int level = 0; level < 256; level++)
        if (seen[level]) {
            *lightest = level;
            count++;
        }
    return count;
}

static Image cut_below(Image image, int level, Arena *arena) {
    Image map = image_new(image.width, image.height, arena);
    for (size_t i = 0; i < image_area(image); i++)
        map.pixels[i] = image.pixels[i] < level ? RIDGE : VALLEY;
    return map;
}

static Image negative(Image image, Arena *arena) {
    Image flipped = image_new(image.width, image.height, arena);
    for (size_t i = 0; i < image_area(image); i++)
        flipped.pixels[i] = (uint8_t)~image.pixels[i];
    return flipped;
}

static Image binarised(Image grey, const Print *print, Arena *arena) {
    Image map = image_filled(grey.width, grey.height, VALLEY, arena);
    threshold_binarise(grey, THRESHOLD_RADIUS, print->bounds, map, arena);
    return map;
}

static Image at_working_size(Image output, const Print *print, Arena *arena) {
    Image grey = print->grey;
    return same_size(output, grey) ? output : image_resize(output, grey.width, grey.height, arena);
}

/* Whether the output is lighter on the print's ridges than in its valleys. */
static bool has_light_ridges(Image output, Image plain, const Print *print) {
    int64_t sums[2] = {0}, counts[2] = {0};
    for (size_t i = 0; i < image_area(output); i++)
        if (print->mask.pixels[i]) {
            sums[plain.pixels[i] == RIDGE] += output.pixels[i];
            counts[plain.pixels[i] == RIDGE]++;
        }
    return sums[1] * counts[0] > sums[0] * counts[1];
}

/* Of two ridge maps under a mask; 0 if either has one colour. */
static double correlation(Image a, Image b, Image mask) {
    int64_t counts[2][2] = {0};
    for (size_t i = 0; i < image_area(mask); i++)
        counts[a.pixels[i] == RIDGE][b.pixels[i] == RIDGE] += mask.pixels[i] != 0;
    double spread = 1;
    for (int k = 0; k < 2; k++)
        spread *= (double)(counts[k][0] + counts[k][1]) * (double)(counts[0][k] + counts[1][k]);
    return (double)(counts[0][0] * counts[1][1] - counts[0][1] * counts[1][0]) /
           sqrt(fmax(spread, 1));
}

/* Whether most of the blocks that have any edges have them in parallel. */
static bool shows_ridges(Image map, const Print *print, Arena *arena) {
    const int block = 16; /* px */
    Plane plane = plane_from_image(map, print->bounds, arena);
    plane_blur(plane, plane, 1, arena);
    Orientation field = orientation_measure(plane, block, arena);
    Plane coherence = orientation_coherence(field, arena);
    int votes = 0;
    for (int i = 0; i < plane_area(coherence); i++)
        if (field.energy.values[i] > 1)
            votes += coherence.values[i] > RIDGE_COHERENCE ? 1 : -1;
    return votes > 0;
}

Image output_to_map(Image output, const Print *print, Arena *arena, int *reading) {
    int lightest = VALLEY;
    bool grey = count_levels(output, print->mask, &lightest) > 2;
    if (!grey)
        output = cut_below(output, lightest, arena);
    Image working = at_working_size(output, print, arena);
    Image plain = binarised(print->grey, print, arena);
    bool inverted = has_light_ridges(working, plain, print);
    if (inverted)
        working = at_working_size(negative(output, arena), print, arena);
    *reading = (grey ? READ_AS_GREY : 0) | (inverted ? READ_INVERTED : 0) |
               (same_size(output, print->grey) ? 0 : READ_RESIZED);
    Image map =
        grey ? binarised(working, print, arena) : cut_below(working, (VALLEY + 1) / 2, arena);
    ridge_map_mask(map, print);
    if (correlation(map, plain, print->mask) < LEAST_CORRELATION && shows_ridges(map, print, arena))
        *reading |= READ_ASTRAY;
    return map;
}
