#include "enhance/parts/show.h"

#include "image/draw.h"

void show_values(const Enhancement *job, const char *name, Field field, float low, float high) {
    if (!job->stages)
        return;
    Plane pixels = plane_enlarge(field.values, field.cell, field.values.width * field.cell,
                                 field.values.height * field.cell, job->arena);
    Image picture = image_filled(job->print->grey.width, job->print->grey.height, 0, job->arena);
    image_paste(picture, plane_to_image(pixels, low, high, job->arena), field.area.x, field.area.y);
    ridge_map_mask(picture, job->print);
    stages_add(job->stages, name, picture);
}

void show_angles(const Enhancement *job, Field field) {
    if (job->stages)
        stages_add(job->stages, "orientation",
                   draw_orientation(job->print->grey, job->print->mask, field.values, field.cell,
                                    field.area, job->arena));
}
