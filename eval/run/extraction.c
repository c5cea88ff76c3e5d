#include "eval/run/extraction.h"

#include "core/clock.h"
#include "eval/run/output.h"
#include "image/io.h"

#include <string.h>

bool track_runs_command(const Track *track) {
    return track->recipe->contender.origin == ORIGIN_COMMAND && track->share.part >= 0;
}

const char *job_file_stem(const Job *job, Worker *worker) {
    return job->folder ? arena_printf(&worker->scratch, "%s/%d", job->folder, worker->number)
                       : NULL;
}

static bool read_output(const Track *track, int index, const Specimen *specimen, Arena *arena,
                        Image *output, Error *error) {
    const Item *item = &track->survey->items[index];
    const char *path = track->outputs[index];
    Bytes file;
    if (!image_read_bytes(path, arena, &file, error))
        return false;
    Hash content = hash_bytes(0, file.data, file.size);
    if (recipe_template_key(track->recipe, item->content, item->scale, content) !=
        track->keys[index])
        return FAIL(error, "%s: it changed during the run", path);
    return (image_decode(file, arena, output, error) &&
            output_check_size(*output, specimen->original, specimen->print.grey, error)) ||
           FAIL_IN(error, path);
}

static bool is_shown(const Survey *survey, const Item *item) {
    int lower = 0;
    for (int i = 0; i < survey->count && lower < SHOWN_IMAGES; i++)
        lower += survey->items[i].content && survey->items[i].content < item->content;
    return lower < SHOWN_IMAGES;
}

/* Sets the specimen's map, or else the record's failure. */
static bool make_map(const Track *track, int index, Specimen *specimen, const char *stem,
                     Arena *arena, TemplateRecord *record, Error *error) {
    const Recipe *recipe = track->recipe;
    if (recipe->contender.origin == ORIGIN_BUILT_IN) {
        double start = thread_seconds();
        specimen_enhance(specimen, &recipe->contender.spec, NULL, arena);
        record->times.enhance = thread_seconds() - start;
        return true;
    }
    CommandOutcome outcome = {0};
    if (!(recipe->contender.origin == ORIGIN_FOLDER
              ? read_output(track, index, specimen, arena, &outcome.output, error)
              : user_command_run(&recipe->command, specimen, stem, arena, &outcome, error)))
        return FAIL_IN(error, recipe->name);
    record->times.enhance = outcome.cpu_seconds;
    record->failure = outcome.failure;
    if (outcome.failure)
        return true;
    specimen->map = output_to_map(outcome.output, &specimen->print, arena, &record->reading);
    if (is_shown(track->survey, &track->survey->items[index]))
        record->map = image_encode_png(specimen->map, arena);
    return true;
}

bool track_extract(const Track *track, int index, Specimen specimen, const char *stem, Arena *arena,
                   TemplateRecord *record, Error *error) {
    *record = (TemplateRecord){.key = track->keys[index]};
    if (!specimen.has_print)
        record->failure = NO_PRINT_FAILURE;
    else if (!make_map(track, index, &specimen, stem, arena, record, error))
        return false;
    if (record->failure)
        return true;
    double start = thread_seconds();
    specimen_extract(&specimen, NULL, arena);
    record->packed = template_pack(&specimen.template, arena);
    record->times.extract = thread_seconds() - start;
    record->minutiae = specimen.template.count;
    if (!specimen.matchable)
        record->failure = "too few minutiae";
    return true;
}

static bool bytes_differ(Bytes a, Bytes b) {
    return a.size != b.size || (a.size > 0 && memcmp(a.data, b.data, a.size) != 0);
}

bool template_records_differ(const TemplateRecord *a, const TemplateRecord *b) {
    return bytes_differ(a->packed, b->packed) ||
           (a->map.size && b->map.size && bytes_differ(a->map, b->map));
}

const StoredImage *command_never_worked(const StoredImage *images, int count) {
    const StoredImage *example = NULL;
    for (const StoredImage *image = images; image < images + count; image++) {
        if (failure_is_of_command(image->failure))
            example = example ? example : image;
        else if (image->failure ? strcmp(image->failure, NO_PRINT_FAILURE) != 0 : image->minutiae)
            return NULL;
    }
    return example;
}
