/* What a job's experiments are, as keys and records. */
#include "dataset/folder.h"
#include "db/work.h"
#include "eval/run/identity.h"
#include "eval/run/job.h"
#include "eval/run/matching.h"
#include "minutiae/extract.h"

#include <string.h>

/* A survey's readable images. */
typedef struct {
    Edition edition;
    StoredImage *images;
    int *items;  /* the place of each in the survey */
    Hash scaled; /* of their labels and scales */
    Pairs pairs;
    int64_t id;                           /* of the edition; 0 until it is recorded */
    const char *folder, *absolute_folder; /* of the last image */
} Roll;

/* Neighbours mostly share their folder, which is then looked up once. */
static const char *absolute(Roll *roll, const char *path, Arena *arena) {
    const char *folder = path_join(path_folder(path, arena), ".", arena);
    if (!roll->folder || strcmp(folder, roll->folder) != 0) {
        roll->folder = roll->absolute_folder = folder;
        path_resolve(folder, arena, &roll->absolute_folder, &(Error){0});
    }
    return path_join(roll->absolute_folder, path_name(path), arena);
}

static void enrol(Roll *roll, const Survey *survey, int index, Arena *arena) {
    const Item *item = &survey->items[index];
    const Sample *sample = item->sample;
    Edition *edition = &roll->edition;
    int place = edition->image_count++;
    edition->finger_count +=
        place == 0 || survey->items[roll->items[place - 1]].sample->finger != sample->finger;
    roll->items[place] = index;
    roll->images[place] = (StoredImage){.name = sample->name,
                                        .path = absolute(roll, sample->path, arena),
                                        .finger = edition->finger_count - 1,
                                        .finger_name = survey->dataset->fingers[sample->finger],
                                        .impression = sample->impression ? sample->impression : "",
                                        .content = item->content,
                                        .scale = item->scale};
    Hash label = hash_text(hash_text(item->content, sample->name), roll->images[place].finger_name);
    edition->labels = hash_real(hash_number(edition->labels, label), sample->dpi);
    roll->scaled = hash_real(hash_number(roll->scaled, label), item->scale);
}

static Roll roll_of(const Job *job, const Survey *survey) {
    Roll roll = {.images = NEW(job->arena, StoredImage, survey->count),
                 .items = NEW(job->arena, int, survey->count)};
    LeftOut *left_out = NEW(job->arena, LeftOut, survey->count);
    Edition *edition = &roll.edition;
    *edition = (Edition){.images = roll.images, .left_out = left_out};
    for (int i = 0; i < survey->count; i++) {
        const Item *item = &survey->items[i];
        if (item->cause) {
            left_out[edition->left_out_count++] = (LeftOut){item->sample->name, item->cause};
            edition->key = hash_text(edition->key, item->sample->name);
        } else {
            enrol(&roll, survey, i, job->arena);
        }
    }
    edition->key = hash_number(hash_number(edition->key, edition->labels), roll.scaled);
    Dataset readable = dataset_of_images(roll.images, edition->image_count, job->arena);
    roll.pairs = job_count_pairs(job, &readable);
    return roll;
}

static Work work_of(const Job *job, const Track *track, const Roll *roll, const Matcher *matcher) {
    const RunRequest *request = job->request;
    const Recipe *recipe = track->recipe;
    Work work = {.edition = roll->id,
                 .experiment = {.origin = recipe->contender.origin,
                                .enhancer = recipe->name,
                                .resolved = recipe->resolved,
                                .matcher = matcher->method.name,
                                .enhancer_version = recipe->version,
                                .matcher_version = matcher->method.version,
                                .print_version = PRINT_VERSION,
                                .extractor_version = EXTRACTOR_VERSION,
                                .protocol = protocol_name(request->protocol),
                                .genuine = roll->pairs.genuine,
                                .impostor = roll->pairs.impostor,
                                .impostors_possible = roll->pairs.impostors_possible,
                                .images = roll->edition.image_count,
                                .scale = survey_common_scale(track->survey),
                                .scale_origin = track->survey->scale_origin,
                                .command = request->command ? request->command : "",
                                .build = request->build ? request->build : ""}};
    Experiment *e = &work.experiment;
    e->conditions = hash_number(hash_text(roll->scaled, e->protocol), (uint64_t)e->impostor);
    e->conditions = hash_number(hash_number(e->conditions, PRINT_VERSION), EXTRACTOR_VERSION);
    work.lineage = hash_number(hash_text(recipe->key, e->matcher), (uint64_t)e->matcher_version);
    work.key = hash_text(hash_number(work.lineage, e->conditions), e->enhancer);
    for (int i = 0; i < e->images; i++)
        work.key = hash_number(work.key, roll->images[i].template_key);
    return work;
}

static bool title_is_shared(const Job *job, const Survey *survey) {
    for (const Survey *other = job->surveys; other < job->surveys + job->survey_count; other++)
        if (other != survey && strcmp(other->dataset->name, survey->dataset->name) == 0)
            return true;
    return false;
}

static bool register_survey(Job *job, const Survey *survey, Roll *roll, Error *error) {
    const Dataset *dataset = survey->dataset;
    *roll = roll_of(job, survey);
    if (roll->pairs.genuine == 0 || roll->pairs.impostor == 0)
        return FAIL(error, "%s: its readable images give no %s pair", dataset->source,
                    roll->pairs.genuine ? "impostor" : "genuine");
    StoredDataset stored = {
        .title = dataset->name, .source = dataset->source, .synthetic = dataset->synthetic};
    roll->id = identity_register(job->db, stored, &roll->edition, title_is_shared(job, survey),
                                 &job->crew, job->arena);
    return true;
}

static void register_track(Job *job, int index, Roll *roll) {
    const Track *track = &job->tracks[index];
    for (int i = 0; i < roll->edition.image_count; i++)
        roll->images[i].template_key = track->keys[roll->items[i]];
    for (int m = 0; m < job->matcher_count; m++) {
        Work work = work_of(job, track, roll, job->matchers[m]);
        job->experiments[index * job->matcher_count + m] =
            db_work_put(job->db, &work, roll->images);
    }
}

bool job_register(Job *job, Error *error) {
    job->experiments = NEW_ZEROED(job->arena, int64_t, job->track_count * job->matcher_count);
    for (int s = 0; s < job->survey_count; s++) {
        Roll roll = {0};
        for (int t = s * job->recipe_count; t < (s + 1) * job->recipe_count; t++) {
            if (job->tracks[t].share.part < 0)
                continue;
            if (!roll.id && !register_survey(job, &job->surveys[s], &roll, error))
                return false;
            register_track(job, t, &roll);
        }
    }
    return db_checkpoint(job->db, error);
}
