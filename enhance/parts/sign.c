#include "enhance/parts/sign.h"

#include "core/numeric.h"

KERNEL(mark_negative, (uint8_t *restrict map, const float *filtered, int n), (map, filtered, n)) {
    for (int x = 0; x < n; x++)
        map[x] = filtered[x] < 0 ? RIDGE : VALLEY;
}

void map_from_signs(Image map, Plane filtered, int x, int y) {
    int left = max_int(x, 0), width = min_int(x + filtered.width, map.width) - left;
    for (int row = max_int(y, 0); row < min_int(y + filtered.height, map.height); row++)
        mark_negative(image_row(map, row) + left, plane_row(filtered, row - y) + (left - x), width);
}
