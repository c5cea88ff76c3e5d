/* Finding the images below a folder. Links are followed, but never back into what is covered. */
#pragma once

#include "core/path.h"
#include "dataset/dataset.h"

/* Paths are relative to the folder, with numbers sorted as numbers. */
typedef struct {
    const char *folder; /* as given */
    const char **images, **others;
    int image_count, other_count;
} Listing;

/* Hidden files and those that operating systems leave are in neither list. */
bool folder_list(const char *folder, Arena *arena, Listing *listing, Error *error);

/* By its extension. The format of such a file is then told by its content. */
bool name_is_image(const char *path);
