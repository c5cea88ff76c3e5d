/* Reading whole files, and writing files that appear whole or not at all.
 * Errors name the path and the cause. */
#pragma once

#include "core/arena.h"
#include "core/error.h"
#include "core/path.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* A zero byte follows the data, so text can be used as a string. Refuses more than `most_bytes`. */
bool file_read(const char *path, size_t most_bytes, Arena *arena, Bytes *bytes, Error *error);

/* A file being written under a temporary name beside its final one. A symbolic link is followed,
 * and a replaced file keeps its permissions. Devices, pipes and the process's own descriptors
 * (/dev/stdout) cannot be replaced: they are written directly, and `temporary` is NULL. */
typedef struct {
    FILE *stream;
    const char *path, *temporary;
    const char *target; /* where the path's links lead */
} Output;

/* Follow a successful open by exactly one of commit and discard. Commit notices any failed write
 * to the stream, and then leaves an earlier file at the path as it was. */
bool output_open(const char *path, Arena *arena, Output *output, Error *error);
bool output_commit(Output *output, Error *error);
void output_discard(Output *output);

bool file_write(const char *path, Bytes bytes, Arena *arena, Error *error);

/* Makes a folder and its parents; one that exists is fine. */
bool folder_make(const char *path, Arena *arena, Error *error);

/* A fresh folder under TMPDIR, and its removal with all that it holds. */
bool folder_make_temporary(Arena *arena, const char **path, Error *error);
void folder_remove(const char *path);

/* Whether both paths lead to one existing file or folder. */
bool path_same_file(const char *path, const char *other);
