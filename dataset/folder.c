#include "dataset/folder.h"

#include "image/io.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* The last few cannot be decoded. They are listed so that they are refused, not overlooked. */
static const char *const IMAGE_EXTENSIONS[] = {
    "png", "tif", "tiff", "bmp", "pgm", "ppm", "pbm", "pnm",  "jpg",  "jpeg", "jfif",
    "jpx", "j2c", "jp2",  "j2k", "wsq", "gif", "jxl", "avif", "webp", "heic", NULL};

static const char *const CLUTTER[] = {
    "__MACOSX",   "Thumbs.db", "desktop.ini", "@eaDir", "$RECYCLE.BIN", "System Volume Information",
    "lost+found", NULL};

static bool is_among(const char *text, const char *const *list) {
    while (*list && strcasecmp(text, *list) != 0)
        list++;
    return *list;
}

bool name_is_image(const char *path) {
    return is_among(path_extension(path), IMAGE_EXTENSIONS);
}

typedef struct {
    Listing *listing;
    Arena *arena;
    const char *root;     /* resolved */
    const char **entered; /* the root and each linked folder, resolved */
    int entered_count;
} Walk;

/* A linked folder is entered unless it lies in or around one that is covered already. */
static bool enters_link(Walk *walk, const char *link) {
    const char *target;
    Error ignored;
    if (!path_resolve(link, walk->arena, &target, &ignored))
        return false;
    for (int i = 0; i < walk->entered_count; i++)
        if (path_within(target, walk->entered[i]) || path_within(walk->entered[i], target))
            return false;
    *APPEND(walk->arena, walk->entered, walk->entered_count) = target;
    return true;
}

/* Only decoding tells an image without an extension from a file such as README. */
static bool is_bare_image(const char *path, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    Image image;
    Error ignored;
    bool decodes = !*path_extension(path) && image_read(path, arena, &image, &ignored);
    arena_release(arena, mark);
    return decodes;
}

static void add_file(Walk *walk, const FTSENT *entry) {
    Listing *listing = walk->listing;
    const char *relative = entry->fts_path + strlen(walk->root);
    const char *name = arena_printf(walk->arena, "%s", relative + (*relative == '/'));
    if (name_is_image(name) || is_bare_image(entry->fts_path, walk->arena))
        *APPEND(walk->arena, listing->images, listing->image_count) = name;
    else
        *APPEND(walk->arena, listing->others, listing->other_count) = name;
}

/* A broken link counts as a file, so that it is reported when it is read. */
static void visit_link(Walk *walk, FTS *tree, FTSENT *entry) {
    struct stat target;
    if (stat(entry->fts_path, &target) != 0 || S_ISREG(target.st_mode))
        add_file(walk, entry);
    else if (S_ISDIR(target.st_mode) && enters_link(walk, entry->fts_path))
        fts_set(tree, entry, FTS_FOLLOW);
}

static bool visit(Walk *walk, FTS *tree, FTSENT *entry, Error *error) {
    if (entry->fts_level > 0 && (entry->fts_name[0] == '.' || is_among(entry->fts_name, CLUTTER)))
        fts_set(tree, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
        return FAIL(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
    else if (entry->fts_info == FTS_F)
        add_file(walk, entry);
    else if (entry->fts_info == FTS_SL)
        visit_link(walk, tree, entry);
    return true;
}

static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

bool folder_list(const char *folder, Arena *arena, Listing *listing, Error *error) {
    *listing = (Listing){.folder = folder};
    Walk walk = {.listing = listing, .arena = arena};
    struct stat status;
    if (!path_resolve(folder, arena, &walk.root, error))
        return false;
    if (stat(walk.root, &status) != 0 || !S_ISDIR(status.st_mode))
        return FAIL(error, "%s: not a folder", folder);
    *APPEND(arena, walk.entered, walk.entered_count) = walk.root;
    char *roots[] = {(char *)walk.root, NULL};
    FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, compare_entries);
    if (!tree)
        return FAIL(error, "%s: %s", folder, strerror(errno));
    bool ok = true;
    for (FTSENT *entry; ok && (entry = fts_read(tree));)
        ok = visit(&walk, tree, entry, error);
    fts_close(tree);
    return ok;
}

bool folder_list_images(const char *folder, Arena *arena, const char ***names, int *count,
                        Error *error) {
    Listing listing;
    if (!folder_list(folder, arena, &listing, error))
        return false;
    *names = listing.images;
    *count = listing.image_count;
    return true;
}
