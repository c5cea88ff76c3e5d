#include "core/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : "";
}

bool path_resolve(const char *path, Arena *arena, const char **resolved, Error *error) {
    char absolute[PATH_MAX];
    if (!realpath(path, absolute))
        return FAIL(error, "%s: %s", path, strerror(errno));
    *resolved = arena_printf(arena, "%s", absolute);
    return true;
}

const char *path_join(const char *folder, const char *name, Arena *arena) {
    bool separate = *folder && *name && folder[strlen(folder) - 1] != '/';
    return arena_printf(arena, "%s%s%s", folder, separate ? "/" : "", name);
}

const char *path_folder(const char *path, Arena *arena) {
    const char *slash = strrchr(path, '/');
    return arena_printf(arena, "%.*s", slash == path ? 1 : slash ? (int)(slash - path) : 0, path);
}

const char *path_stem(const char *path, Arena *arena) {
    const char *name = path_name(path), *extension = path_extension(path);
    size_t dropped = *extension ? strlen(extension) + 1 : 0;
    return arena_printf(arena, "%.*s", (int)(strlen(name) - dropped), name);
}

bool path_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (length == 0 || folder[length - 1] == '/' || path[length] == '/' || !path[length]);
}
