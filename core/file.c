#include "core/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 16, MOST_LINKS = 40, OPEN_FOLDERS = 16 };

#define FAIL_ERRNO(error, path) FAIL(error, "%s: %s", path, strerror(errno))
#define FAIL_WRITING(error, path) FAIL(error, "%s: cannot write: %s", path, strerror(errno))

/* Reads to the end, as pipes have no size. False with errno set; EFBIG past `most_bytes`. */
static bool read_all(int file, size_t expected, size_t most_bytes, Arena *arena, Bytes *bytes) {
    size_t size = 0, capacity = expected + 1;
    uint8_t *data = arena_take(arena, capacity);
    for (ssize_t got; (got = read(file, data + size, capacity - size)) != 0;) {
        if (got < 0 && errno != EINTR)
            return false;
        size += got < 0 ? 0 : (size_t)got;
        if (size > most_bytes) {
            errno = EFBIG;
            return false;
        }
        if (size == capacity)
            data = memcpy(arena_take(arena, capacity *= 2), data, size);
    }
    data[size] = 0;
    *bytes = (Bytes){data, size};
    return true;
}

static bool read_open_file(int file, size_t most_bytes, Arena *arena, Bytes *bytes) {
    struct stat status;
    if (fstat(file, &status))
        return false;
    if (!S_ISREG(status.st_mode))
        return read_all(file, PIPE_BYTES, most_bytes, arena, bytes);
    if ((size_t)status.st_size <= most_bytes)
        return read_all(file, (size_t)status.st_size, most_bytes, arena, bytes);
    errno = EFBIG;
    return false;
}

bool file_read(const char *path, size_t most_bytes, Arena *arena, Bytes *bytes, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FAIL_ERRNO(error, path);
    bool ok = read_open_file(file, most_bytes, arena, bytes);
    if (!ok && errno == EFBIG)
        ok = FAIL(error, "%s: too large: the limit is %zu bytes", path, most_bytes);
    else if (!ok)
        ok = FAIL_ERRNO(error, path);
    close(file);
    return ok;
}

static const char *path_beside(const char *path, const char *name, Arena *arena) {
    return arena_printf(arena, "%.*s%s", (int)(path_name(path) - path), path, name);
}

/* The number in /dev/fd/N, which is where /dev/stdout leads; -1 for any other path. */
static int descriptor_named(const char *path) {
    const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    char *end;
    long number = strtol(path_name(path), &end, 10);
    for (int i = 0; i < 2; i++)
        if (!strncmp(path, folders[i], strlen(folders[i])) && !*end && end != path_name(path))
            return (int)number;
    return -1;
}

/* Unlike realpath, this reaches a file that does not exist yet, and stops at a descriptor. */
static const char *follow_links(const char *path, Arena *arena) {
    char link[PATH_MAX];
    for (int i = 0; i < MOST_LINKS && descriptor_named(path) < 0; i++) {
        ssize_t length = readlink(path, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = 0;
        path = path_beside(link[0] == '/' ? "" : path, link, arena);
    }
    return path;
}

/* Hidden, so that a folder of outputs never shows a half-written one. */
static int open_temporary(Output *output, Arena *arena) {
    for (int attempt = 0;; attempt++) {
        const char *name = arena_printf(arena, ".ridgebench-%d-%d.part", gettid(), attempt);
        const char *path = path_beside(output->target, name, arena);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0)
            output->temporary = path;
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

static int open_for_writing(Output *output, Arena *arena) {
    struct stat old;
    if (descriptor_named(output->target) >= 0)
        return fcntl(descriptor_named(output->target), F_DUPFD_CLOEXEC, 0);
    if (stat(output->target, &old))
        return errno == ENOENT && *output->target ? open_temporary(output, arena) : -1;
    if (!S_ISREG(old.st_mode))
        return open(output->target, O_WRONLY | O_CLOEXEC);
    int file = access(output->target, W_OK) ? -1 : open_temporary(output, arena);
    if (file >= 0)
        fchmod(file, old.st_mode & ACCESSPERMS);
    return file;
}

bool output_open(const char *path, Arena *arena, Output *output, Error *error) {
    *output = (Output){.path = path, .target = follow_links(path, arena)};
    int file = open_for_writing(output, arena);
    if (file < 0)
        return FAIL_WRITING(error, path);
    output->stream = fdopen(file, "w");
    if (output->stream)
        return true;
    bool ok = FAIL_WRITING(error, path);
    close(file);
    output_discard(output);
    return ok;
}

bool output_commit(Output *output, Error *error) {
    bool ok = !ferror(output->stream);
    ok &= !fclose(output->stream);
    output->stream = NULL;
    if (ok && (!output->temporary || !rename(output->temporary, output->target)))
        return true;
    ok = FAIL_WRITING(error, output->path);
    output_discard(output);
    return ok;
}

void output_discard(Output *output) {
    if (output->stream)
        fclose(output->stream);
    output->stream = NULL;
    if (output->temporary)
        unlink(output->temporary);
}

bool file_write(const char *path, Bytes bytes, Arena *arena, Error *error) {
    Output output;
    if (!output_open(path, arena, &output, error))
        return false;
    if (bytes.size)
        fwrite(bytes.data, 1, bytes.size, output.stream);
    return output_commit(&output, error);
}

static bool make_one_folder(const char *path) {
    struct stat status;
    if (!mkdir(path, 0777))
        return true;
    int cause = errno == EEXIST ? ENOTDIR : errno;
    bool exists = !stat(path, &status) && S_ISDIR(status.st_mode);
    errno = cause;
    return exists;
}

bool folder_make(const char *path, Arena *arena, Error *error) {
    char *partial = arena_printf(arena, "%s/", path);
    for (char *slash = partial + (*path == '/'); (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = 0;
        if (!make_one_folder(partial))
            return FAIL(error, "%s: cannot make the folder: %s", path, strerror(errno));
    }
    return true;
}

bool folder_make_temporary(Arena *arena, const char **path, Error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    *path = mkdtemp(arena_printf(arena, "%s/ridgebench-XXXXXX", parent));
    return *path || FAIL(error, "%s: cannot make a temporary folder: %s", parent, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool path_same_file(const char *path, const char *other) {
    struct stat a, b;
    return !stat(path, &a) && !stat(other, &b) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
