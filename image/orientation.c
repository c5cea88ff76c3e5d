#include "image/orientation.h"

#include "core/numeric.h"

#include <string.h>

typedef struct {
    const float *above, *here, *below;
} Rows;

INLINE void add_products(float *restrict cos2, float *restrict sin2, float *restrict energy,
                         Rows rows, int left, int x, int right) {
    float gx = (rows.above[right] - rows.above[left]) + 2 * (rows.here[right] - rows.here[left]) +
               (rows.below[right] - rows.below[left]);
    float gy = (rows.below[left] - rows.above[left]) + 2 * (rows.below[x] - rows.above[x]) +
               (rows.below[right] - rows.above[right]);
    cos2[x] += gy * gy - gx * gx;
    sin2[x] -= 2 * gx * gy;
    energy[x] += gx * gx + gy * gy;
}

KERNEL(add_row,
       (float *restrict cos2, float *restrict sin2, float *restrict energy, Rows rows, int width),
       (cos2, sin2, energy, rows, width)) {
    add_products(cos2, sin2, energy, rows, 0, 0, min_int(1, width - 1));
    for (int x = 1; x < width - 1; x++)
        add_products(cos2, sin2, energy, rows, x - 1, x, x + 1);
    if (width > 1)
        add_products(cos2, sin2, energy, rows, width - 2, width - 1, width - 1);
}

static Orientation orientation_new(int width, int height, Arena *arena) {
    Orientation field;
    field.cos2 = plane_new(width, height, arena);
    field.sin2 = plane_new(width, height, arena);
    field.energy = plane_new(width, height, arena);
    return field;
}

Orientation orientation_measure(Plane grey, int cell, Arena *arena) {
    Orientation field =
        orientation_new(divide_up(grey.width, cell), divide_up(grey.height, cell), arena);
    const Plane planes[] = {field.cos2, field.sin2, field.energy};
    ArenaMark mark = arena_mark(arena);
    Plane sums = plane_new(grey.width, COUNT_OF(planes), arena);
    for (int top = 0; top < grey.height; top += cell) {
        int count = min_int(cell, grey.height - top);
        memset(sums.values, 0, sizeof(float) * (size_t)plane_area(sums));
        for (int y = top; y < top + count; y++) {
            Rows rows = {plane_row(grey, max_int(y - 1, 0)), plane_row(grey, y),
                         plane_row(grey, min_int(y + 1, grey.height - 1))};
            add_row(plane_row(sums, 0), plane_row(sums, 1), plane_row(sums, 2), rows, grey.width);
        }
        for (int i = 0; i < COUNT_OF(planes); i++)
            cells_from_column_sums(plane_row(planes[i], top / cell), plane_row(sums, i), grey.width,
                                   cell, count);
    }
    arena_release(arena, mark);
    return field;
}

Orientation orientation_blurred(Orientation field, float sigma, Arena *arena) {
    Orientation blurred = orientation_new(field.cos2.width, field.cos2.height, arena);
    plane_blur(blurred.cos2, field.cos2, sigma, arena);
    plane_blur(blurred.sin2, field.sin2, sigma, arena);
    plane_blur(blurred.energy, field.energy, sigma, arena);
    return blurred;
}

KERNEL(halve_angles, (float *restrict angles, const float *cos2, const float *sin2, int n),
       (angles, cos2, sin2, n)) {
    for (int i = 0; i < n; i++) {
        float half = quick_atan2(sin2[i], cos2[i]) / 2, turned = half < 0 ? half + PI : half;
        angles[i] = turned < PI ? turned : 0;
    }
}

Plane orientation_angles(Orientation field, Arena *arena) {
    Plane angles = plane_new(field.cos2.width, field.cos2.height, arena);
    halve_angles(angles.values, field.cos2.values, field.sin2.values, plane_area(angles));
    return angles;
}

KERNEL(agreement, (float *restrict coherence, Orientation field), (coherence, field)) {
    for (int i = 0; i < plane_area(field.cos2); i++) {
        float c = field.cos2.values[i], s = field.sin2.values[i];
        coherence[i] = min_float(sqrtf(c * c + s * s) / (field.energy.values[i] + 1e-12f), 1);
    }
}

Plane orientation_coherence(Orientation field, Arena *arena) {
    Plane coherence = plane_new(field.cos2.width, field.cos2.height, arena);
    agreement(coherence.values, field);
    return coherence;
}
