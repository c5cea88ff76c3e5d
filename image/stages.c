#include "image/stages.h"

#include <string.h>

void stages_add(Stages *stages, const char *name, Image image) {
    if (!stages)
        return;
    Stage stage = {arena_printf(&stages->arena, "%s", name),
                   image_crop(image, image_box(image), &stages->arena)};
    *APPEND(&stages->arena, stages->items, stages->count) = stage;
}

const Image *stages_find(const Stages *stages, const char *name) {
    for (int i = 0; i < stages->count; i++)
        if (strcmp(stages->items[i].name, name) == 0)
            return &stages->items[i].image;
    return NULL;
}
