#include "eval/overlay.h"

#include "core/numeric.h"
#include "image/draw.h"

enum {
    PANEL_GAP = 16,       /* px */
    CLIPPED_ONE_IN = 100, /* pixels, at either end of the grey range */
};

static const float FADE = 0.58f;         /* of the print, so that marks stand out */
static const float MARK_RADIUS = 4;      /* px */
static const float MARK_WIDTH = 1.5f;    /* px */
static const float SMALLEST_SIZE = 0.6f; /* below which circles and squares look the same */

static const Colour ENDING = {215, 25, 28}, BIFURCATION = {0, 90, 220}, UNPAIRED = {40, 40, 40};
static const Pen JOIN = {{0, 150, 90}, 0.8f};

/* The print at full contrast and then faded, so that faint and dark ones are equally legible. */
static Picture backdrop(Image image, Arena *arena) {
    size_t counts[256] = {0}, clipped = image_area(image) / CLIPPED_ONE_IN;
    for (size_t i = 0; i < image_area(image); i++)
        counts[image.pixels[i]]++;
    int low = 0, high = 255;
    for (size_t below = counts[low]; below <= clipped; below += counts[low])
        low++;
    for (size_t above = counts[high]; above <= clipped; above += counts[high])
        high--;
    if (low < high)
        image = plane_to_image(plane_from_image(image, image_box(image), arena), (float)low,
                               (float)high, arena);
    return picture_from_image(image, FADE, arena);
}

static Colour colour_of(Minutia minutia) {
    return minutia.kind == MINUTIA_ENDING ? ENDING : BIFURCATION;
}

static void draw_minutia(Picture picture, Minutia minutia, Colour colour, float size) {
    draw_marker(picture, (Spot){minutia.x, minutia.y}, minutia.direction,
                minutia.kind == MINUTIA_ENDING ? MARK_CIRCLE : MARK_SQUARE, size * MARK_RADIUS,
                (Pen){colour, size * MARK_WIDTH});
}

Picture overlay_minutiae(Image image, const Template *template, float size, Arena *arena) {
    Picture picture = backdrop(image, arena);
    for (int i = 0; i < template->count; i++)
        draw_minutia(picture, template->minutiae[i], colour_of(template->minutiae[i]),
                     max_float(size, SMALLEST_SIZE));
    return picture;
}

static Picture panel_of(Image image, const Template *template, const int *paired, int count,
                        Arena *arena) {
    Picture panel = backdrop(image, arena);
    bool *is_paired = NEW_ZEROED(arena, bool, template->count);
    for (int i = 0; i < count; i++)
        is_paired[paired[i]] = true;
    for (int i = 0; i < template->count; i++) {
        Minutia minutia = template->minutiae[i];
        draw_minutia(panel, minutia, is_paired[i] ? colour_of(minutia) : UNPAIRED, 1);
    }
    return panel;
}

Picture overlay_pairing(const Image images[2], const Template templates[2], const Pairing *pairing,
                        Arena *arena) {
    Picture panels[] = {panel_of(images[0], &templates[0], pairing->first, pairing->count, arena),
                        panel_of(images[1], &templates[1], pairing->second, pairing->count, arena)};
    Picture picture = picture_beside(panels, COUNT_OF(panels), PANEL_GAP, arena);
    float shift = (float)(images[0].width + PANEL_GAP);
    for (int i = 0; i < pairing->count; i++) {
        Minutia left = templates[0].minutiae[pairing->first[i]];
        Minutia right = templates[1].minutiae[pairing->second[i]];
        draw_line(picture, (Spot){left.x, left.y}, (Spot){right.x + shift, right.y}, JOIN);
    }
    return picture;
}
