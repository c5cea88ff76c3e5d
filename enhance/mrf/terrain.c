#include "enhance/mrf/terrain.h"

#include "core/numeric.h"
#include "image/draw.h"
#include "image/orientation.h"

enum { MEAN_RADIUS = 5, CONTRAST_RADIUS = 7 }; /* px */

static const float LEAST_VARIANCE = 4; /* grey levels squared: keeps faint noise faint */

/* Directions that agree less than this around a pixel, from 0 to 1, mark a core or a delta. */
static const float SINGULAR_AGREEMENT = 0.5f;

KERNEL(subtract_mean, (float *restrict offset, float *restrict square, const float *grey, int n),
       (offset, square, grey, n)) {
    for (int i = 0; i < n; i++) {
        offset[i] = grey[i] - offset[i];
        square[i] = offset[i] * offset[i];
    }
}

KERNEL(to_shades, (uint8_t *restrict shade, const float *offset, const float *variance, int n),
       (shade, offset, variance, n)) {
    for (int i = 0; i < n; i++) {
        float steps = SHADES_PER_DEVIATION * offset[i] / sqrtf(variance[i] + LEAST_VARIANCE);
        shade[i] = (uint8_t)(MEAN_SHADE + 0.5f + clamp_float(steps, -SHADE_REACH, SHADE_REACH));
    }
}

static Image shades_of(Plane grey, Arena *arena) {
    Image shade = image_new(grey.width, grey.height, arena);
    ArenaMark mark = arena_mark(arena);
    Plane offset = plane_new(grey.width, grey.height, arena);
    Plane variance = plane_new(grey.width, grey.height, arena);
    plane_box_mean(offset, grey, MEAN_RADIUS, arena);
    subtract_mean(offset.values, variance.values, grey.values, plane_area(grey));
    plane_box_mean(variance, variance, CONTRAST_RADIUS, arena);
    to_shades(shade.pixels, offset.values, variance.values, plane_area(grey));
    arena_release(arena, mark);
    return shade;
}

/* Without the energy, which nothing here needs. */
static Orientation window_means(Orientation field, int radius, Arena *arena) {
    Orientation means = {.cos2 = plane_new(field.cos2.width, field.cos2.height, arena),
                         .sin2 = plane_new(field.cos2.width, field.cos2.height, arena)};
    plane_box_mean(means.cos2, field.cos2, radius, arena);
    plane_box_mean(means.sin2, field.sin2, radius, arena);
    return means;
}

KERNEL(to_unit_length, (float *restrict cos2, float *restrict sin2, Orientation field),
       (cos2, sin2, field)) {
    for (int i = 0; i < plane_area(field.cos2); i++) {
        float c = field.cos2.values[i], s = field.sin2.values[i];
        float scale = 1 / sqrtf(c * c + s * s + 1e-9f);
        cos2[i] = c * scale;
        sin2[i] = s * scale;
    }
}

KERNEL(replace_where_singular,
       (float *restrict cos2, float *restrict sin2, Orientation narrow, Orientation agreement),
       (cos2, sin2, narrow, agreement)) {
    for (int i = 0; i < plane_area(narrow.cos2); i++) {
        float c = agreement.cos2.values[i], s = agreement.sin2.values[i];
        float narrow_cos2 = narrow.cos2.values[i], narrow_sin2 = narrow.sin2.values[i];
        bool singular = c * c + s * s < SINGULAR_AGREEMENT * SINGULAR_AGREEMENT;
        cos2[i] = singular ? narrow_cos2 : cos2[i];
        sin2[i] = singular ? narrow_sin2 : sin2[i];
    }
}

/* The dominant direction around each pixel, over a narrower window near cores and deltas. */
static Orientation dominant_directions(Plane grey, int radius, Arena *arena) {
    Orientation pixels = orientation_measure(grey, 1, arena);
    Orientation field = window_means(pixels, radius, arena);
    Orientation narrow = window_means(pixels, divide_up(5 * radius, 8), arena);
    to_unit_length(pixels.cos2.values, pixels.sin2.values, field);
    replace_where_singular(field.cos2.values, field.sin2.values, narrow,
                           window_means(pixels, radius, arena));
    return field;
}

KERNEL(round_directions, (uint8_t *restrict direction, const float *cos2, const float *sin2, int n),
       (direction, cos2, sin2, n)) {
    for (int i = 0; i < n; i++) {
        int upright = cos2[i] > 0 ? 0 : 2, slanted = sin2[i] > 0 ? 1 : 3;
        direction[i] = (uint8_t)(fabsf(cos2[i]) > fabsf(sin2[i]) ? upright : slanted);
    }
}

Terrain terrain_of(const Print *print, int radius, Stages *stages, Arena *arena) {
    Box box = print->bounds;
    Plane grey = plane_from_image(print->grey, box, arena);
    Terrain terrain = {.shade = shades_of(grey, arena),
                       .direction = image_new(box.width, box.height, arena),
                       .mask = image_filled(box.width, box.height, 0, arena)};
    image_paste(terrain.mask, print->mask, -box.x, -box.y);
    ArenaMark mark = arena_mark(arena);
    Orientation field = dominant_directions(grey, radius, arena);
    round_directions(terrain.direction.pixels, field.cos2.values, field.sin2.values,
                     plane_area(grey));
    if (stages)
        stages_add(stages, "orientation",
                   draw_orientation(print->grey, print->mask, orientation_angles(field, arena), 1,
                                    box, arena));
    arena_release(arena, mark);
    return terrain;
}
