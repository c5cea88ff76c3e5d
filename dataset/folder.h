/* Finding the images below a folder. Links are followed, but never back into what is covered. */
#pragma once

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

/* The absolute path, without links, of something that exists. */
bool path_resolve(const char *path, Arena *arena, const char **resolved, Error *error);

const char *path_join(const char *folder, const char *name, Arena *arena);

/* All before the last slash, or "" without one; and the last component without its extension. */
const char *path_folder(const char *path, Arena *arena);
const char *path_stem(const char *path, Arena *arena);

/* Whether `path` is `folder` or below it, going by the text alone. */
bool path_within(const char *path, const char *folder);
