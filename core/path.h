/* Taking paths apart and putting them together. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

/* The last component of a path; and its extension without the dot, "" if it has none. */
const char *path_name(const char *path);
const char *path_extension(const char *path);

/* The absolute path, without links, of something that exists. */
bool path_resolve(const char *path, Arena *arena, const char **resolved, Error *error);

const char *path_join(const char *folder, const char *name, Arena *arena);

/* All before the last slash, or "" without one; and the last component without its extension. */
const char *path_folder(const char *path, Arena *arena);
const char *path_stem(const char *path, Arena *arena);

/* Whether `path` is `folder` or below it, going by the text alone. */
bool path_within(const char *path, const char *folder);
