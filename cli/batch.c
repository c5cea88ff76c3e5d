#include "cli/batch.h"

#include "core/escape.h"
#include "dataset/dataset.h"
#include "eval/run/dataset_scale.h"
#include "eval/run/folder.h"
#include "image/io.h"
#include "image/scale.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool inputs_are_dataset(const Arguments *arguments) {
    const char *path = operand_at(arguments, 0);
    return is_folder(path) || strcasecmp(path_extension(path), "csv") == 0;
}

/* No fingers are needed here, so a folder's files may be named in any way. */
static bool list_samples(const char *path, Arena *arena, Dataset *dataset, Error *error) {
    if (!is_folder(path))
        return dataset_open(path, arena, dataset, error);
    const char **names;
    *dataset = (Dataset){0};
    if (!folder_list_images(path, arena, &names, &dataset->sample_count, error))
        return false;
    dataset->samples = NEW(arena, Sample, dataset->sample_count);
    for (int i = 0; i < dataset->sample_count; i++)
        dataset->samples[i] =
            (Sample){.name = names[i], .path = arena_printf(arena, "%s/%s", path, names[i])};
    return dataset->sample_count > 0 || FAIL(error, "%s: no images in this folder", path);
}

static int by_stem(const void *a, const void *b) {
    return strcmp(((const Input *)a)->stem, ((const Input *)b)->stem);
}

/* Sorts the inputs. */
static bool check_stems_differ(Input *inputs, int count, Error *error) {
    qsort(inputs, (size_t)count, sizeof *inputs, by_stem);
    for (int i = 1; i < count; i++)
        if (by_stem(&inputs[i - 1], &inputs[i]) == 0)
            return FAIL(error, "%s and %s would give outputs of the same name; rename one",
                        inputs[i - 1].path, inputs[i].path);
    return true;
}

/* A manifest's images can be anywhere, so the output folder may turn out to be theirs. */
static bool check_inputs_kept(const Input *inputs, int count, const char *folder, Arena *arena,
                              Error *error) {
    for (int i = 0; folder && i < count; i++)
        if (path_same_file(inputs[i].path,
                           arena_printf(arena, "%s/%s.png", folder, inputs[i].stem)))
            return MISUSE(error, "writing to %s would replace the input %s; choose another place",
                          folder, inputs[i].path);
    return true;
}

static bool read_input(Input *input, Arena *arena, Error *error) {
    return image_read(input->path, arena, &input->image, error) &&
           (scale_check(input->image, input->scale, error) || FAIL_IN(error, input->path));
}

/* Counts the images that cannot be read, and stops at the first other failure. */
static bool visit_all(const Input *inputs, int count, const Visitor *visitor, int *unreadable,
                      Error *error) {
    atomic_bool stopped = false;
    atomic_int missed = 0;
#pragma omp parallel
    {
        Arena scratch = {0};
        ArenaMark empty = arena_mark(&scratch);
#pragma omp for schedule(dynamic)
        for (int i = 0; i < count; i++) {
            Input input = inputs[i];
            Error cause;
            if (atomic_load(&stopped))
                continue;
            if (!read_input(&input, &scratch, &cause)) {
                fprintf(stderr, "%s\n", escape_terminal(cause.message, &scratch));
                atomic_fetch_add(&missed, 1);
            } else if (!visitor->visit(visitor->context, &input, &scratch, &cause) &&
                       !atomic_exchange(&stopped, true)) {
                *error = cause;
            }
            arena_release(&scratch, empty);
        }
        arena_free(&scratch);
    }
    *unreadable = atomic_load(&missed);
    return !atomic_load(&stopped);
}

static void note_done(const Input *inputs, int count) {
    for (int i = 1; i < count; i++)
        if (inputs[i].scale != inputs[0].scale) {
            fprintf(stderr, "%d images, at the scales that the manifest gives\n", count);
            return;
        }
    fprintf(stderr, "%d image%s, at scale %.3g\n", count, count == 1 ? "" : "s", inputs[0].scale);
}

bool batch_visit(const Arguments *arguments, const Visitor *visitor, Arena *arena, Error *error) {
    double dpi;
    Dataset dataset;
    if (!option_dpi(arguments, &dpi, error) ||
        !list_samples(operand_at(arguments, 0), arena, &dataset, error))
        return false;
    int count = dataset.sample_count, unreadable;
    const double *scales = dataset_scales(&dataset, dpi, arena);
    Input *inputs = NEW(arena, Input, count);
    for (int i = 0; i < count; i++)
        inputs[i] = (Input){.path = dataset.samples[i].path,
                            .stem = output_stem(dataset.samples[i].name, arena),
                            .scale = scales[i]};
    for (const Option *const *output = visitor->outputs; *output; output++)
        if (!check_inputs_kept(inputs, count, option_text(arguments, *output), arena, error))
            return false;
    if (!check_stems_differ(inputs, count, error) ||
        !visit_all(inputs, count, visitor, &unreadable, error))
        return false;
    if (unreadable > 0)
        return FAIL(error, "%d of the %d images could not be read; the others were written",
                    unreadable, count);
    note_done(inputs, count);
    return true;
}
