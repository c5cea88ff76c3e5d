#include "eval/run/run.h"

#include "dataset/describe.h"
#include "db/shards.h"
#include "eval/run/job.h"
#include "eval/run/matching.h"
#include "image/scale.h"

#include <string.h>

enum { KEPT_IMAGE_BYTES = 64 << 20 }; /* of those decoded for the scale, to be decoded only once */

static int64_t most_impostors(const RunRequest *request) {
    return request->most_impostors ? request->most_impostors : DEFAULT_MOST_IMPOSTORS;
}

Pairs job_count_pairs(const Job *job, const Dataset *dataset) {
    return pairs_count(dataset, job->request->protocol, most_impostors(job->request));
}

static void list_matchers(Job *job) {
    for (int i = 0; i < job->request->matcher_count; i++) {
        int same = 0;
        while (same < job->matcher_count && job->matchers[same] != job->request->matchers[i])
            same++;
        if (same == job->matcher_count)
            *APPEND(job->arena, job->matchers, job->matcher_count) = job->request->matchers[i];
    }
}

static void list_datasets(Job *job) {
    for (int i = 0; i < job->request->dataset_count; i++) {
        const Dataset *dataset = &job->request->datasets[i];
        int same = 0;
        while (same < job->survey_count &&
               strcmp(job->surveys[same].dataset->source, dataset->source) != 0)
            same++;
        if (same < job->survey_count)
            continue;
        *APPEND(job->arena, job->surveys, job->survey_count) = (Survey){.dataset = dataset};
        Pairs pairs = job_count_pairs(job, dataset);
        char *lines = arena_printf(job->arena, "%s", dataset_describe(dataset, &pairs, job->arena));
        while (lines && *lines)
            crew_note(&job->crew, "%s", strsep(&lines, "\n"));
    }
}

static void note_scale(const Job *job, const Survey *survey) {
    const char *name = survey->dataset->name;
    double scale = survey_common_scale(survey), dpi = job->request->dpi;
    bool overruled = false;
    for (const Item *item = survey->items; item < survey->items + survey->count; item++)
        overruled = overruled || (dpi > 0 && item->sample->dpi > 0 && item->sample->dpi != dpi);
    if (scale == 0)
        crew_note(&job->crew, "%s: each image at the scale that the manifest's dpi gives", name);
    else if (dpi > 0)
        crew_note(&job->crew, "%s: scale %.3g, for --dpi %g%s", name, scale, dpi,
                  overruled ? ", which overrules the manifest's dpi" : "");
    else
        crew_note(&job->crew, "%s: scale %.3g (%.0f dpi), %s", name, scale, WORKING_DPI / scale,
                  strcmp(survey->scale_origin, "manifest") == 0 ? "from the manifest"
                                                                : "measured from the ridges");
}

static bool survey_datasets(Job *job, Error *error) {
    Survey *end = job->surveys + job->survey_count;
    int64_t files = 0, spare_bytes = KEPT_IMAGE_BYTES;
    for (const Survey *survey = job->surveys; survey < end; survey++)
        files += survey->dataset->sample_count;
    crew_stage(&job->crew, "reading", files);
    for (Survey *survey = job->surveys; survey < end; survey++) {
        if (!survey_read(&job->crew, survey->dataset, job->arena, survey, error) ||
            !survey_scale(&job->crew, survey, job->request->dpi, job->db, &spare_bytes, job->arena,
                          error))
            return false;
        note_scale(job, survey);
    }
    return true;
}

static void lay_tracks(Job *job) {
    for (Survey *survey = job->surveys; survey < job->surveys + job->survey_count; survey++)
        for (const Recipe *recipe = job->recipes; recipe < job->recipes + job->recipe_count;
             recipe++) {
            Hash *keys = NEW(job->arena, Hash, survey->count);
            for (int i = 0; i < survey->count; i++)
                keys[i] = recipe_template_key(recipe, survey->items[i].content,
                                              survey->items[i].scale, 0);
            *APPEND(job->arena, job->tracks, job->track_count) =
                (Track){survey, recipe, .keys = keys};
        }
}

/* Covers all that decides the scores and their division, and no path. */
static Hash job_key(const Job *job) {
    Hash key = hash_number(job->request->protocol, (uint64_t)job->request->shard_count);
    for (int m = 0; m < job->matcher_count; m++)
        key = hash_number(hash_text(key, job->matchers[m]->method.name),
                          (uint64_t)job->matchers[m]->method.version);
    for (const Track *track = job->tracks; track < job->tracks + job->track_count; track++) {
        const Dataset *dataset = track->survey->dataset;
        key = hash_text(hash_text(key, dataset->name), track->recipe->name);
        key = hash_number(key, (uint64_t)job_count_pairs(job, dataset).count);
        for (int i = 0; i < dataset->sample_count; i++) {
            key = hash_text(hash_number(key, track->keys[i]), dataset->samples[i].name);
            key = hash_text(key, dataset->fingers[dataset->samples[i].finger]);
        }
    }
    return key;
}

static void record_shard(const Job *job, bool finished) {
    const RunRequest *request = job->request;
    if (request->shard_count > 0)
        db_shard_put(job->db, &(Shard){job_key(job), request->shard, request->shard_count, finished,
                                       request->command ? request->command : "", job->experiments,
                                       finished ? job->track_count * job->matcher_count : 0});
}

static bool plan(Job *job, Error *error) {
    if (!recipes_of(job->request, job->arena, &job->recipes, &job->recipe_count, error))
        return false;
    list_matchers(job);
    list_datasets(job);
    if (!survey_datasets(job, error))
        return false;
    lay_tracks(job);
    job_divide(job);
    if (!job_find_outputs(job, error))
        return false;
    record_shard(job, false);
    return true;
}

static bool match(Job *job, Experiment **experiments, int *count, Error *error) {
    Assignment *assignments = NULL;
    int assigned = 0;
    for (int i = 0; i < job->track_count * job->matcher_count; i++) {
        Share share = job->tracks[i / job->matcher_count].share;
        if (share.part >= 0 && !share.by_images)
            *APPEND(job->arena, assignments, assigned) =
                (Assignment){.id = job->experiments[i], .share = share};
    }
    if (!assignments_complete(job->db, &job->crew, assignments, assigned, job->arena, error))
        return false;
    record_shard(job, true);
    return assignments_results(job->db, assignments, job->request->shard_count ? 0 : assigned,
                               job->arena, experiments, count, error);
}

bool run_experiments(Db *db, const RunRequest *request, Arena *arena, Experiment **experiments,
                     int *count, Error *error) {
    Job job = {db, request, arena, .crew = crew_new(request->observer, arena)};
    bool ok = plan(&job, error) && job_make_templates(&job, error) && job_register(&job, error) &&
              match(&job, experiments, count, error);
    crew_free(&job.crew);
    /* What was done before a failure is sound, and is kept. If the database itself failed, that is
     * the cause to report. */
    return db_commit(db, error) && ok;
}
