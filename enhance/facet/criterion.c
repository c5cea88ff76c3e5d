#include "enhance/facet/criterion.h"

#include "core/numeric.h"

#include <stdlib.h>

static const double LEAST_VARIANCE = 1.0 / 12; /* grey levels squared */

typedef struct {
    int count, sum, squares;
} Moments;

typedef struct {
    Moments all, valley;
    int horizontal, vertical; /* adjacent pairs that differ */
} Tally;

INLINE int count_differing(const uint8_t *a, const uint8_t *b, int n) {
    int total = 0;
    for (int i = 0; i < n; i++)
        total += abs(a[i] - b[i]);
    return total / VALLEY;
}

KERNEL(tally_block, (Image grey, Image binary, Tally *tally), (grey, binary, tally)) {
    const uint8_t *g = grey.pixels, *b = binary.pixels;
    int n = grey.width * grey.height;
    Moments all = {.count = n}, valley = {0};
    for (int i = 0; i < n; i++) {
        int16_t level = g[i], valley_level = (int16_t)(g[i] & b[i]);
        all.sum += level;
        all.squares += level * level;
        valley.count += b[i];
        valley.sum += valley_level;
        valley.squares += valley_level * valley_level;
    }
    valley.count /= VALLEY;
    *tally = (Tally){all, valley, count_differing(b, b + 1, n - 1),
                     count_differing(b, b + grey.width, n - grey.width)};
    for (int row_start = grey.width; row_start < n; row_start += grey.width)
        tally->horizontal -= b[row_start - 1] != b[row_start];
}

/* One class's share of the prediction term, equation 13. */
static double class_cost(Moments class) {
    if (class.count == 0)
        return 0;
    double n = class.count,
           variance = (n * class.squares - (double)class.sum * class.sum) / (n * n);
    return log(n) + (n - 3) / 2 * log(variance > LEAST_VARIANCE ? variance : LEAST_VARIANCE);
}

double facet_criterion(Image grey, Image binary, double cos_squared, double rho) {
    Tally t;
    tally_block(grey, binary, &t);
    Moments ridge = {t.all.count - t.valley.count, t.all.sum - t.valley.sum,
                     t.all.squares - t.valley.squares};
    return class_cost(ridge) + class_cost(t.valley) +
           rho * (cos_squared * t.horizontal + (1 - cos_squared) * t.vertical);
}
