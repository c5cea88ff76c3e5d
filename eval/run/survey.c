#include "eval/run/survey.h"

#include "image/io.h"
#include "image/scale.h"

#include <string.h>

/* The path is taken off the front, so that the cause is the same wherever the dataset is. */
static bool mark_unreadable(Item *item, const Error *error, Worker *worker) {
    const char *cause = error->message, *path = item->sample->path;
    size_t length = strlen(path);
    if (strncmp(cause, path, length) == 0 && strncmp(cause + length, ": ", 2) == 0)
        cause += length + 2;
    item->cause = arena_printf(&worker->kept, "%s", cause);
    return false;
}

static bool read_bytes(Item *item, Worker *worker, Bytes *file) {
    Error error;
    return image_read_bytes(item->sample->path, &worker->scratch, file, &error) ||
           mark_unreadable(item, &error, worker);
}

typedef struct {
    Crew *crew;
    Item *items;
} Hashing;

static bool hash_item(void *context, int index, Worker *worker, Error *error) {
    (void)error;
    const Hashing *hashing = context;
    Bytes file;
    if (read_bytes(&hashing->items[index], worker, &file))
        hashing->items[index].content = hash_bytes(0, file.data, file.size);
    crew_advance(hashing->crew, 1);
    return true;
}

bool survey_read(Crew *crew, const Dataset *dataset, Arena *arena, Survey *survey, Error *error) {
    *survey = (Survey){.dataset = dataset, .count = dataset->sample_count};
    survey->items = NEW(arena, Item, survey->count);
    for (int i = 0; i < survey->count; i++)
        survey->items[i] = (Item){.sample = &dataset->samples[i]};
    return crew_each(crew, survey->count, hash_item, &(Hashing){crew, survey->items}, error);
}

static bool decode(Item *item, Worker *worker, Image *image) {
    Bytes file;
    Error error;
    *image = item->decoded;
    if (image->pixels)
        return true;
    if (item->cause || !read_bytes(item, worker, &file))
        return false;
    bool ok = hash_bytes(0, file.data, file.size) == item->content
                  ? image_decode(file, &worker->scratch, image, &error)
                  : FAIL(&error, "it changed during the run");
    return ok || mark_unreadable(item, &error, worker);
}

bool item_decode(Item *item, Worker *worker, Image *image) {
    Error error;
    return decode(item, worker, image) &&
           (item->scale == 0 || scale_check(*image, item->scale, &error) ||
            mark_unreadable(item, &error, worker));
}

double survey_common_scale(const Survey *survey) {
    double scale = 0;
    for (const Item *item = survey->items; item < survey->items + survey->count; item++) {
        if (!item->cause && scale > 0 && item->scale != scale)
            return 0;
        scale = item->cause ? scale : item->scale;
    }
    return scale;
}
