#include "eval/reproduce/profile.h"

#include "core/numeric.h"
#include "image/draw.h"
#include "image/orientation.h"

enum { REACH = 24, MARGIN = 20, SAMPLE_SPACING = 8 }; /* px */

static const Pen INK = {{0, 0, 0}, 2}, HALO = {{255, 255, 255}, 6}, AXIS = {{128, 128, 128}, 1};

typedef struct {
    Spot centre;
    float angle;
} Cut;

static Spot cut_at(Cut cut, int step) {
    return (Spot){cut.centre.x + (float)step * cosf(cut.angle),
                  cut.centre.y + (float)step * sinf(cut.angle)};
}

static bool lies_on_print(const Print *print, Box box) {
    if (box.x < 0 || box.y < 0 || box.x + box.width > print->mask.width ||
        box.y + box.height > print->mask.height)
        return false;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (!image_row(print->mask, y)[x])
                return false;
    return true;
}

static Cut strongest_cut(const Print *print, Arena *arena) {
    const int cell = 2 * REACH;
    Orientation field =
        orientation_measure(plane_from_image(print->grey, print->bounds, arena), cell, arena);
    Plane angles = orientation_angles(field, arena);
    Cut best = {{(float)print->grey.width / 2, (float)print->grey.height / 2}, 0};
    float most = 0;
    for (int i = 0; i < plane_area(angles); i++) {
        Box box = {print->bounds.x + i % angles.width * cell,
                   print->bounds.y + i / angles.width * cell, cell, cell};
        float strength = hypotf(field.cos2.values[i], field.sin2.values[i]);
        if (strength > most && lies_on_print(print, box)) {
            most = strength;
            best =
                (Cut){{(float)(box.x + REACH), (float)(box.y + REACH)}, angles.values[i] + PI / 2};
        }
    }
    return best;
}

/* The vertical axis runs from black to white. */
static Picture draw_waveform(Image grey, Cut cut, Arena *arena) {
    int width = 2 * REACH * SAMPLE_SPACING + 2 * MARGIN, height = UINT8_MAX + 2 * MARGIN;
    Picture chart = picture_from_image(image_filled(width, height, UINT8_MAX, arena), 0, arena);
    Spot origin = {MARGIN, MARGIN + UINT8_MAX}, previous = origin;
    draw_line(chart, origin, (Spot){MARGIN, MARGIN}, AXIS);
    draw_line(chart, origin, (Spot){(float)(width - MARGIN), origin.y}, AXIS);
    for (int i = 0; i <= 2 * REACH; i++) {
        Spot at = cut_at(cut, i - REACH);
        Box pixel = {(int)nearest(at.x), (int)nearest(at.y), 1, 1};
        Spot point = {origin.x + (float)(i * SAMPLE_SPACING),
                      origin.y - (float)image_crop(grey, pixel, arena).pixels[0]};
        if (i > 0)
            draw_line(chart, previous, point, INK);
        previous = point;
    }
    return chart;
}

Picture profile_draw(const Print *print, Arena *arena) {
    Cut cut = strongest_cut(print, arena);
    Picture marked = picture_from_image(print->grey, 0, arena);
    draw_line(marked, cut_at(cut, -REACH), cut_at(cut, REACH), HALO);
    draw_line(marked, cut_at(cut, -REACH), cut_at(cut, REACH), INK);
    const Picture parts[] = {marked, draw_waveform(print->grey, cut, arena)};
    return picture_beside(parts, COUNT_OF(parts), MARGIN, arena);
}
