#include "eval/run/folder.h"

#include "dataset/folder.h"
#include "db/templates.h"
#include "eval/run/job.h"
#include "eval/run/output.h"
#include "image/io.h"
#include "image/scale.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *output_stem(const char *name, Arena *arena) {
    return path_join(path_folder(name, arena), path_stem(name, arena), arena);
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

static Index index_of(const char *const *names, int count,
                      const char *(*key_of)(const char *, Arena *), Arena *arena) {
    Index index = {NEW(arena, Entry, count), count};
    for (int i = 0; i < count; i++)
        index.entries[i] = (Entry){key_of ? key_of(names[i], arena) : names[i], names[i], false};
    index_sort(index);
    return index;
}

typedef struct {
    Job *job;
    Track *track;
    const char *folder;
    Index file_names, file_stems, image_stems, image_last_stems;
    const char *common;    /* the folders that every image's name starts with */
    const char **problems; /* for each item, or NULL */
} Search;

/* An output's name may lack folders that all the images share, as a manifest's do, or all its
 * folders if the rest tells the images apart. It never has more: those would be another dataset's.
 *
 * The extension counts only where two images differ in nothing else. Otherwise the file of the
 * very same name may be a copy of the original, and its twin the output. */
static const Entry *find_output(const Search *search, const char *name, Arena *arena) {
    const char *stem = output_stem(name, arena), *last = path_name(stem);
    bool exact = index_find(search->image_stems, stem)->shared;
    for (size_t cut = 0; cut <= strlen(search->common) + (*search->common != 0);
         cut += strcspn(name + cut, "/") + 1) {
        const Entry *file = exact ? index_find(search->file_names, name + cut)
                                  : index_find(search->file_stems, stem + cut);
        if (file)
            return file;
    }
    return index_find(search->image_last_stems, last)->shared
               ? NULL
               : index_find(search->file_stems, last);
}

static bool locate(const Search *search, const char *name, Arena *arena, const char **path,
                   Error *error) {
    const Entry *file = find_output(search, name, arena);
    if (!file)
        return FAIL(error, "%s: no output for %s", search->folder, name);
    *path = path_join(search->folder, file->name, arena);
    return !file->shared ||
           FAIL(error, "%s: more than one file is named %s; keep one", search->folder, file->key);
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

static bool index_names(Search *search, Arena *arena, Error *error) {
    const Survey *survey = search->track->survey;
    Listing files;
    if (!folder_list(search->folder, arena, &files, error))
        return false;
    search->file_names = index_of(files.images, files.image_count, NULL, arena);
    search->file_stems = index_of(files.images, files.image_count, output_stem, arena);
    const char **images = NEW(arena, const char *, survey->count);
    search->common = path_folder(survey->items->sample->name, arena);
    for (int i = 0; i < survey->count; i++) {
        images[i] = survey->items[i].sample->name;
        while (!path_within(images[i], search->common))
            search->common = path_folder(search->common, arena);
    }
    search->image_stems = index_of(images, survey->count, output_stem, arena);
    search->image_last_stems = index_of(images, survey->count, path_stem, arena);
    return true;
}

static bool search_track(Job *job, Track *track, int *problem_count, Error *error) {
    Arena *arena = job->arena;
    int count = track->survey->count;
    Search search = {job, track, .problems = NEW_ZEROED(arena, const char *, count)};
    if (!choose_folder(job, track, &search.folder, error) || !index_names(&search, arena, error))
        return FAIL_IN(error, track->recipe->name);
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
