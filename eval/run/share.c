/* Whole tracks go to shards while there are enough of them, since that repeats no work. Otherwise
 * each track is split among several shards, by whichever costs more: its images or its pairs. */
#include "eval/run/job.h"

#include <stdlib.h>

/* Rough processor seconds. They decide only how even the shards are. */
static const double IMAGE_SECONDS = 0.004, COMMAND_SECONDS = 0.5, PAIR_SECONDS = 20e-6;

typedef struct {
    Track *track;
    double enhancing, matching;
    int order;
} Cost;

static double total(const Cost *cost) {
    return cost->enhancing + cost->matching;
}

static int dearest_first(const void *a, const void *b) {
    const Cost *first = a, *second = b;
    return total(first) != total(second) ? (total(first) < total(second) ? 1 : -1)
                                         : first->order - second->order;
}

/* Among equal costs, the datasets of one enhancer are neighbours, so a slow one is spread out. */
static Cost *costs_of(Job *job) {
    Cost *costs = NEW(job->arena, Cost, job->track_count);
    for (int i = 0; i < job->track_count; i++) {
        Track *track = &job->tracks[i];
        bool command = track->recipe->contender.origin == ORIGIN_COMMAND;
        int64_t pairs = job_count_pairs(job, track->survey->dataset).count * job->matcher_count;
        costs[i] = (Cost){track, track->survey->count * (command ? COMMAND_SECONDS : IMAGE_SECONDS),
                          (double)pairs * PAIR_SECONDS,
                          i % job->recipe_count * job->survey_count + i / job->recipe_count};
    }
    qsort(costs, (size_t)job->track_count, sizeof *costs, dearest_first);
    return costs;
}

static void deal_tracks(const Cost *costs, int count, int shard, int shards, Arena *arena) {
    double *loads = NEW_ZEROED(arena, double, shards);
    for (const Cost *cost = costs; cost < costs + count; cost++) {
        int lightest = 0;
        for (int i = 1; i < shards; i++)
            lightest = loads[i] < loads[lightest] ? i : lightest;
        loads[lightest] += total(cost);
        cost->track->share.part = lightest == shard ? 0 : -1;
    }
}

static void split_tracks(const Cost *costs, int count, int shard, int shards) {
    for (int spare = shards - count; spare > 0; spare--) {
        const Cost *slowest = costs;
        for (const Cost *cost = costs; cost < costs + count; cost++)
            if (total(cost) / cost->track->share.parts >
                total(slowest) / slowest->track->share.parts)
                slowest = cost;
        slowest->track->share.parts++;
    }
    for (const Cost *cost = costs; cost < costs + count; cost++) {
        Share *share = &cost->track->share;
        share->part = shard >= 0 && shard < share->parts ? shard : -1;
        share->by_images = share->parts > 1 && cost->enhancing > cost->matching;
        shard -= share->parts;
    }
}

void job_divide(Job *job) {
    int shard = job->request->shard - 1, shards = job->request->shard_count;
    for (int i = 0; i < job->track_count; i++)
        job->tracks[i].share = WHOLE_SHARE;
    if (shards > job->track_count)
        split_tracks(costs_of(job), job->track_count, shard, shards);
    else if (shards > 1)
        deal_tracks(costs_of(job), job->track_count, shard, shards, job->arena);
}
