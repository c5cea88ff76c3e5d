#include "dataset/manifest.h"

#include "core/csv.h"
#include "core/file.h"
#include "dataset/folder.h"
#include "dataset/labels.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH, FINGER, IMPRESSION, DPI };
static const CsvColumns COLUMNS = {{"path", "finger", "impression", "dpi"}, 2};

enum { LOWEST_DPI = 100, HIGHEST_DPI = 4000 };

typedef struct {
    const char *home;
    Labelled *images;
    int count;
    Arena *arena;
} Rows;

static const char *path_from(const char *home, const char *path, Arena *arena) {
    return *path == '/' ? path : path_join(home, path, arena);
}

/* Backslashes separate folders, unless a file has them in its name. */
static bool locate(const Rows *rows, const char *cell, Sample *sample, Error *error) {
    while (strncmp(cell, "./", 2) == 0 || strncmp(cell, ".\\", 2) == 0)
        cell += 2;
    char *name = arena_printf(rows->arena, "%s", cell);
    if (strchr(name, '\\') && access(path_from(rows->home, name, rows->arena), F_OK) != 0)
        for (char *backslash = name; (backslash = strchr(backslash, '\\'));)
            *backslash = '/';
    sample->name = name;
    sample->path = path_from(rows->home, name, rows->arena);
    struct stat status;
    if (stat(sample->path, &status) != 0)
        return FAIL(error, "%s: %s (paths start from the manifest's folder, and are UTF-8)",
                    sample->path, strerror(errno));
    return S_ISREG(status.st_mode) || FAIL(error, "%s is not a file", sample->path);
}

static bool read_dpi(const CsvRow *row, double *dpi, Error *error) {
    if (!*row->cells[DPI])
        return true;
    if (!csv_number(row, DPI, dpi, error))
        return false;
    return (*dpi >= LOWEST_DPI && *dpi <= HIGHEST_DPI) ||
           FAIL(error, "the dpi \"%s\" is not between %d and %d (write no thousands separator)",
                row->cells[DPI], LOWEST_DPI, HIGHEST_DPI);
}

static bool read_row(const CsvRow *row, void *context, Error *error) {
    Rows *rows = context;
    Labelled *image = APPEND(rows->arena, rows->images, rows->count);
    *image = (Labelled){{.impression = arena_printf(rows->arena, "%s", row->cells[IMPRESSION])},
                        arena_printf(rows->arena, "%s", row->cells[FINGER])};
    if (!*row->cells[PATH])
        return FAIL(error, "the path is missing");
    if (!*image->finger)
        return FAIL(error, "%s has no finger; fill it in, or delete the row", row->cells[PATH]);
    return locate(rows, row->cells[PATH], &image->sample, error) &&
           read_dpi(row, &image->sample.dpi, error);
}

static bool leaves_home(const char *name) {
    return *name == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../");
}

/* Names become paths below output folders, so they cannot be absolute or climb. If any is or does,
 * all are taken from the deepest folder that holds every image. */
static bool settle_names(Rows *rows, Error *error) {
    const char **whole = NEW(rows->arena, const char *, rows->count), *top = NULL;
    Labelled *files = NEW(rows->arena, Labelled, rows->count);
    bool rename = false;
    for (int i = 0; i < rows->count; i++) {
        const Sample *sample = &rows->images[i].sample;
        const char *folder = path_folder(sample->path, rows->arena);
        if (!path_resolve(*folder ? folder : ".", rows->arena, &folder, error))
            return false;
        whole[i] = path_join(folder, path_name(sample->path), rows->arena);
        files[i] = (Labelled){*sample, whole[i]};
        for (top = top ? top : folder; !path_within(folder, top);)
            top = path_folder(top, rows->arena);
        rename = rename || leaves_home(sample->name);
    }
    for (int i = 0; rename && i < rows->count; i++)
        rows->images[i].sample.name = whole[i] + strlen(top) + (top[1] != 0);
    Dataset by_file = labels_group(files, rows->count, rows->arena);
    const Sample *twice = first_mated(&by_file);
    return !twice || FAIL(error, "%s is listed twice", twice->name);
}

/* Without an impression, a row's name stands for it. */
static bool group_rows(Rows *rows, Dataset *dataset, Error *error) {
    if (!rows->count)
        return FAIL(error, "no rows below the header");
    if (!settle_names(rows, error))
        return false;
    for (int i = 0; i < rows->count; i++)
        if (!*rows->images[i].sample.impression)
            rows->images[i].sample.impression = rows->images[i].sample.name;
    *dataset = labels_group(rows->images, rows->count, rows->arena);
    dataset->scheme = "fingers as the manifest gives them";
    const Sample *pair = first_repeated(dataset);
    if (pair)
        return FAIL(error,
                    "%s and %s are both impression \"%s\" of finger \"%s\"; delete one row if "
                    "they are copies, or else change a label",
                    pair[0].name, pair[1].name, pair->impression, dataset->fingers[pair->finger]);
    return labels_check_spelling(dataset, rows->arena, error);
}

bool manifest_read(const char *path, Arena *arena, Dataset *dataset, Error *error) {
    Rows rows = {.home = path_folder(path, arena), .arena = arena};
    return csv_read(path, &COLUMNS, read_row, &rows, error) &&
           (group_rows(&rows, dataset, error) || FAIL_IN(error, path));
}

/* The way from one resolved folder to another. */
static const char *path_between(const char *from, const char *to, Arena *arena) {
    const char *up = "";
    for (; !path_within(to, from); from = path_folder(from, arena))
        up = path_join(up, "..", arena);
    to += strlen(from);
    return path_join(up, to + (*to == '/'), arena);
}

void manifest_write(FILE *out, const Dataset *dataset, const char *home, Arena *arena) {
    const char *folder = home ? path_between(home, dataset->source, arena) : dataset->source;
    fputs("path,finger,impression,dpi\n", out);
    for (int i = 0; i < dataset->sample_count; i++) {
        const Sample *sample = &dataset->samples[i];
        const char *cells[] = {path_join(folder, sample->name, arena),
                               dataset->fingers[sample->finger], sample->impression};
        for (int column = PATH; column < DPI; column++) {
            csv_put_text(out, cells[column]);
            putc(',', out);
        }
        putc('\n', out);
    }
}
