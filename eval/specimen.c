#include "eval/specimen.h"

#include "image/scale.h"
#include "minutiae/extract.h"

Specimen specimen_of(Image original, double scale, Stages *stages, Arena *arena) {
    Specimen specimen = {.original = original, .scale = scale};
    Image grey = image_rescale(original, scale, arena);
    stages_add(stages, "input", grey);
    specimen.has_print = print_find(grey, stages, arena, &specimen.print);
    return specimen;
}

void specimen_enhance(Specimen *specimen, const EnhancerSpec *spec, Stages *stages, Arena *arena) {
    Image grey = specimen->print.grey;
    specimen->map = specimen->has_print ? enhance(spec, &specimen->print, stages, arena)
                                        : image_filled(grey.width, grey.height, VALLEY, arena);
    stages_add(stages, "ridges", specimen->map);
}

void specimen_extract(Specimen *specimen, Stages *stages, Arena *arena) {
    specimen->matchable =
        specimen->has_print &&
        template_extract(specimen->map, &specimen->print, stages, arena, &specimen->template);
}

Image specimen_original_map(const Specimen *specimen, Arena *arena) {
    Image original = specimen->original, map = specimen->map;
    if (map.width == original.width && map.height == original.height)
        return map;
    map = image_resize(map, original.width, original.height, arena);
    for (size_t i = 0; i < image_area(map); i++)
        map.pixels[i] = map.pixels[i] <= (RIDGE + VALLEY) / 2 ? RIDGE : VALLEY;
    return map;
}

/* Resampling keeps the outer edges in place, which are half a pixel beyond the outer centres. */
static float to_original(float position, int working_size, int original_size) {
    return (float)((position + 0.5) * original_size / working_size - 0.5);
}

Template specimen_original_minutiae(const Specimen *specimen, Arena *arena) {
    Image original = specimen->original, working = specimen->print.grey;
    Template moved = {.count = specimen->template.count,
                      .minutiae = NEW(arena, Minutia, specimen->template.count)};
    for (int i = 0; i < moved.count; i++) {
        Minutia minutia = specimen->template.minutiae[i];
        minutia.x = to_original(minutia.x, working.width, original.width);
        minutia.y = to_original(minutia.y, working.height, original.height);
        moved.minutiae[i] = minutia;
    }
    return moved;
}
