#include "eval/run/folder.h"

#include "db/templates.h"
#include "eval/run/job.h"
#include "eval/run/output.h"
#include "image/io.h"
#include "image/scale.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *output_stem(const char *name, Arena *arena) {
    for (const char *up; (up = strstr(name, "/../"));)
        name = up + strlen("/../");
    name += strncmp(name, "../", strlen("../")) == 0 ? strlen("../") : strspn(name, "/");
    size_t extension = strlen(path_extension(name));
    return arena_printf(arena, "%.*s", (int)(strlen(name) - (extension ? extension + 1 : 0)), name);
}

/* A name under which a file can be found. */
typedef struct {
    const char *key, *name;
    bool shared; /* another file has this key too */
} Entry;

typedef struct {
    Entry *entries;
    int count;
} Index;

static int by_key(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->key, ((const Entry *)b)->key);
}

static void index_sort(Index index) {
    if (index.count > 0)
        qsort(index.entries, (size_t)index.count, sizeof(Entry), by_key);
    for (int i = 1; i < index.count; i++)
        if (by_key(&index.entries[i - 1], &index.entries[i]) == 0)
            index.entries[i - 1].shared = index.entries[i].shared = true;
}

static const Entry *index_find(Index index, const char *key) {
    return index.count == 0 ? NULL
                            : bsearch(&(Entry){.key = key}, index.entries, (size_t)index.count,
                                      sizeof(Entry), by_key);
}

/* The ways to find an image's output, in the order tried. */
typedef enum { BY_NAME, BY_STEM, BY_LAST_STEM, WAYS } Way;

static const char *key_of(const char *name, Way way, Arena *arena) {
    return way == BY_NAME ? name : output_stem(way == BY_STEM ? name : path_name(name), arena);
}

static Index index_of(const char *const *names, int count, Way way, Arena *arena) {
    Index index = {NEW(arena, Entry, count), count};
    for (int i = 0; i < count; i++)
        index.entries[i] = (Entry){key_of(names[i], way, arena), names[i], false};
    index_sort(index);
    return index;
}

typedef struct {
    Job *job;
    Track *track;
    const char *folder;
    Index files[WAYS], images[WAYS];
    const char **problems; /* for each item, or NULL */
} Search;

/* A key serves only if it tells the images apart. An exact name does not settle which of two files
 * is meant: the other may be the output, and this a copy of the original. */
static bool locate(const Search *search, const char *name, Arena *arena, const char **path,
                   Error *error) {
    static const Way ways[] = {BY_STEM, BY_NAME, BY_LAST_STEM};
    for (const Way *way = ways; way < ways + WAYS; way++) {
        const char *key = key_of(name, *way, arena);
        const Entry *file = index_find(search->files[*way], key);
        if (!file || index_find(search->images[*way], key)->shared)
            continue;
        if (file->shared)
            return FAIL(error, "%s: more than one file is named %s; keep one", search->folder, key);
        *path = arena_printf(arena, "%s/%s", search->folder, file->name);
        return true;
    }
    return FAIL(error, "%s: no output for %s", search->folder, name);
}

/* An output whose template is stored was checked before. */
static bool needs_check(const Search *search, Hash key) {
    bool stored;
#pragma omp critical(database)
    stored = db_has_template(search->job->db, key);
    return !stored && search->track->share.part >= 0;
}

static bool check_output(Item *item, Bytes file, Worker *worker, Error *error) {
    Image original, output;
    return !item_decode(item, worker, &original) ||
           (image_decode(file, &worker->scratch, &output, error) &&
            output_check_size(output, original,
                              image_rescale(original, item->scale, &worker->scratch), error));
}

static bool take_output(const Search *search, int index, Worker *worker, Error *error) {
    Track *track = search->track;
    Item *item = &track->survey->items[index];
    Bytes file;
    if (!locate(search, item->sample->name, &worker->kept, &track->outputs[index], error) ||
        !image_read_bytes(track->outputs[index], &worker->scratch, &file, error))
        return false;
    track->keys[index] = recipe_template_key(track->recipe, item->content, item->scale,
                                             hash_bytes(0, file.data, file.size));
    return !needs_check(search, track->keys[index]) || check_output(item, file, worker, error) ||
           FAIL_IN(error, track->outputs[index]);
}

/* An unreadable image needs no output. */
static bool search_item(void *context, int index, Worker *worker, Error *error) {
    const Search *search = context;
    Item *item = &search->track->survey->items[index];
    if (!take_output(search, index, worker, error) && item_decode(item, worker, &(Image){0}))
        search->problems[index] = arena_printf(&worker->kept, "%s", error->message);
    crew_advance(&search->job->crew, 1);
    return true;
}

/* Whether another dataset of the job ends in the same path from `tail` on. */
static bool tail_is_shared(const Job *job, const Dataset *dataset, const char *tail) {
    for (const Survey *other = job->surveys; other < job->surveys + job->survey_count; other++) {
        const char *source = other->dataset->source;
        if (other->dataset != dataset && strlen(source) >= strlen(tail) &&
            strcmp(source + strlen(source) - strlen(tail), tail) == 0)
            return true;
    }
    return false;
}

/* Datasets reuse each other's file names, so with several, each needs a subfolder: its name, after
 * as many of its parent folders as tell it from the others. */
static bool choose_folder(const Job *job, const Track *track, const char **folder, Error *error) {
    const Dataset *dataset = track->survey->dataset;
    const char *top = track->recipe->contender.source, *last = strrchr(dataset->source, '/');
    const char *tail = last;
    while (tail > dataset->source && tail_is_shared(job, dataset, tail))
        tail = memrchr(dataset->source, '/', (size_t)(tail - dataset->source));
    *folder = arena_printf(job->arena, "%s%.*s/%s", top, (int)(last - tail), tail, dataset->name);
    if (access(*folder, F_OK) == 0)
        return true;
    if (job->survey_count > 1)
        return FAIL(error, "%s: no such folder; with several datasets, each has its own", *folder);
    *folder = top;
    return true;
}

static bool search_track(Job *job, Track *track, int *problem_count, Error *error) {
    Arena *arena = job->arena;
    int count = track->survey->count, file_count;
    Search search = {job, track, .problems = NEW_ZEROED(arena, const char *, count)};
    const char **files, **images = NEW(arena, const char *, count);
    if (!choose_folder(job, track, &search.folder, error) ||
        !folder_list_images(search.folder, arena, &files, &file_count, error))
        return FAIL_IN(error, track->recipe->name);
    for (int i = 0; i < count; i++)
        images[i] = track->survey->items[i].sample->name;
    for (Way way = 0; way < WAYS; way++) {
        search.files[way] = index_of(files, file_count, way, arena);
        search.images[way] = index_of(images, count, way, arena);
    }
    track->outputs = NEW_ZEROED(arena, const char *, count);
    crew_stage(&job->crew, "checking outputs", count);
    if (!crew_each(&job->crew, count, search_item, &search, error))
        return false;
    for (int i = 0; i < count; i++)
        if (search.problems[i]) {
            crew_note(&job->crew, "%s: %s", track->recipe->name, search.problems[i]);
            ++*problem_count;
        }
    return true;
}

bool job_find_outputs(Job *job, Error *error) {
    int problems = 0;
    for (Track *track = job->tracks; track < job->tracks + job->track_count; track++)
        if (track->recipe->contender.origin == ORIGIN_FOLDER &&
            !search_track(job, track, &problems, error))
            return false;
    return problems == 0 ||
           FAIL(error,
                "%d of the enhanced images %s missing or unusable, as listed; nothing was run",
                problems, problems == 1 ? "is" : "are");
}
