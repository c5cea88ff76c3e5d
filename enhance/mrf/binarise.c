#include "enhance/mrf/binarise.h"

#include "core/numeric.h"

/* Shares of a square that was visited. Below the first, the traces are strays in a valley; above
 * the second, they fill a ridge whose gaps should close. */
static const float SPARSE_SHARE = 0.62f, DENSE_SHARE = 0.94f;

KERNEL(mark_visited, (float *restrict visited, const float *visits, int n), (visited, visits, n)) {
    for (int i = 0; i < n; i++)
        visited[i] = min_float(visits[i], 1);
}

KERNEL(compare,
       (uint8_t *restrict map, const float *visits, const float *mean, const float *share, int n),
       (map, visits, mean, share, n)) {
    for (int i = 0; i < n; i++) {
        float divisor = 1 + (float)(share[i] >= SPARSE_SHARE) + (float)(share[i] >= DENSE_SHARE);
        map[i] = divisor * visits[i] > mean[i] ? RIDGE : VALLEY;
    }
}

Image visits_binarise(Plane visits, int radius, Arena *arena) {
    Image map = image_new(visits.width, visits.height, arena);
    Plane mean = plane_new(visits.width, visits.height, arena);
    Plane share = plane_new(visits.width, visits.height, arena);
    plane_box_mean(mean, visits, radius, arena);
    mark_visited(share.values, visits.values, plane_area(visits));
    plane_box_mean(share, share, radius, arena);
    compare(map.pixels, visits.values, mean.values, share.values, plane_area(visits));
    return map;
}
