/* Times the program as users call it, from its start to its exit. */
#include "bench/bench.h"

#include "core/clock.h"
#include "core/numeric.h"
#include "core/process.h"
#include "image/io.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    REPEATS = 15,     /* of a command on single images; the median counts */
    THREAD_TRIES = 3, /* of a run with each number of threads; the fastest counts */
    SMALL_FINGERS = 10,
    LARGE_FINGERS = 100,
    MOSAIC = 5, /* prints along each side of the large image */
};

static const double MATCH_TARGET = 0.020; /* s of wall time */
static const double THREADS_TARGET = 1.8; /* two threads' speed over one's */

/* A command's words. SETS stands for the workload's datasets, A and B for its images, and N for its
 * number of synthetic fingers. */
typedef struct {
    const char *line;
    double target; /* yardsticks per image, on the large workload; 0 if none */
} Job;

/* In order: later ones use what earlier ones wrote. */
static const Job DATASET_JOBS[] = {
    {"run SETS --enhancer flow --threads 1 --db flow.db", 0.32},
    {"run SETS --threads 1", 3.6},
    {"run SETS", 0},
    {"table", 0},
    {"table --baseline flow", 0},
    {"plot roc -o roc.png", 0},
    {"report -o report.html", 0},
    {"export --db flow.db --format csv -o scores.csv", 0},
    {"import scores.csv --name copy --db import.db", 0},
    {"run SETS --enhancer flow --shard 1/2 --db 1.db", 0},
    {"run SETS --enhancer flow --shard 2/2 --db 2.db", 0},
    {"merge 1.db 2.db --db merged.db", 0},
    {"reproduce --data data -o paper", 0},
};

static const char *const IMAGE_JOBS[] = {"list", "enhance A -o map.png", "minutiae A", "match A B"};

static const Job SYNTHETIC_JOBS[] = {
    {"synth prints --fingers N --impressions 8", 0},
    {"manifest prints -o prints.csv", 0},
    {"run prints --enhancer flow --threads 1 --db synthetic.db", 0},
    {"table --db synthetic.db", 0},
};

enum { SMALL, LARGE, WORKLOADS };

typedef struct {
    const char *folder;
    int dataset_count, dataset_images;
    const char *first, *second; /* images */
    int fingers;                /* synthetic ones */
} Workload;

typedef struct {
    double cpu, wall;
} Cost;

static const char *const *expand(const Bench *bench, const Workload *load, const char *line) {
    Arena *arena = bench->arena;
    const char **words = NULL;
    int count = 0;
    *APPEND(arena, words, count) = bench->program;
    for (char *rest = arena_printf(arena, "%s", line), *word; (word = strsep(&rest, " "));) {
        if (strcmp(word, "SETS") == 0)
            for (int i = 0; i < load->dataset_count; i++)
                *APPEND(arena, words, count) = bench->datasets[i].source;
        else if (strcmp(word, "N") == 0)
            *APPEND(arena, words, count) = arena_printf(arena, "%d", load->fingers);
        else
            *APPEND(arena, words, count) = strcmp(word, "A") == 0   ? load->first
                                           : strcmp(word, "B") == 0 ? load->second
                                                                    : word;
    }
    *APPEND(arena, words, count) = NULL;
    return words;
}

static bool time_line(const Bench *bench, const Workload *load, const char *line, Cost *cost,
                      Error *error) {
    Process process = {.arguments = expand(bench, load, line), .folder = load->folder};
    ProcessResult result;
    double start = wall_seconds();
    bool ok = process_run(&process, bench->arena, &result, error) || FAIL_IN(error, line);
    *cost = (Cost){result.cpu_seconds, wall_seconds() - start};
    return ok;
}

static bool time_jobs(Bench *bench, const char *title, const Job *jobs, int count,
                      const Workload *loads, const int *images, Error *error) {
    Grid *grid =
        BENCH_TABLE(bench, title, "Command", "Small CPU s", "Yardsticks per image", "Large CPU s",
                    "Yardsticks per image", "Large wall s", "Target", "Result");
    grid_note(grid, arena_printf(bench->arena,
                                 "Small is %d images and large is %d. The commands "
                                 "follow each other in one folder.",
                                 images[SMALL], images[LARGE]));
    for (const Job *job = jobs; job < jobs + count; job++) {
        Cost cost;
        grid_row(grid, false);
        grid_cell(grid, job->line);
        for (int size = 0; size < WORKLOADS; size++) {
            if (!time_line(bench, &loads[size], job->line, &cost, error))
                return false;
            GRID_CELL(grid, "%.2f", cost.cpu);
            GRID_CELL(grid, "%.3f", cost.cpu / images[size] / bench->yardstick);
        }
        GRID_CELL(grid, "%.2f", cost.wall);
        target_cells(grid, job->target > 0 ? arena_printf(bench->arena, "%.2f", job->target) : NULL,
                     cost.cpu <= job->target * images[LARGE] * bench->yardstick);
    }
    return true;
}

static int by_wall_time(const void *first, const void *second) {
    double difference = ((const Cost *)first)->wall - ((const Cost *)second)->wall;
    return (difference > 0) - (difference < 0);
}

static bool median_cost(const Bench *bench, const Workload *load, const char *line, Cost *median,
                        Error *error) {
    Cost costs[REPEATS];
    for (int i = 0; i < REPEATS; i++)
        if (!time_line(bench, load, line, &costs[i], error))
            return false;
    qsort(costs, REPEATS, sizeof *costs, by_wall_time);
    *median = costs[REPEATS / 2];
    return true;
}

static bool time_single_images(Bench *bench, const Workload *loads, Error *error) {
    Grid *grid =
        BENCH_TABLE(bench, "Commands on single images", "Command", "Print CPU ms", "Print wall ms",
                    "Mosaic CPU ms", "Mosaic wall ms", "Target wall ms", "Result");
    grid_note(grid, arena_printf(bench->arena, "Medians of %d. A mosaic is %d x %d prints.",
                                 REPEATS, MOSAIC, MOSAIC));
    for (int i = 0; i < COUNT_OF(IMAGE_JOBS); i++) {
        Cost costs[WORKLOADS];
        grid_row(grid, false);
        grid_cell(grid, IMAGE_JOBS[i]);
        for (int size = 0; size < WORKLOADS; size++) {
            if (!median_cost(bench, &loads[size], IMAGE_JOBS[i], &costs[size], error))
                return false;
            GRID_CELL(grid, "%.1f", 1e3 * costs[size].cpu);
            GRID_CELL(grid, "%.1f", 1e3 * costs[size].wall);
        }
        const char *target = arena_printf(bench->arena, "%.0f", 1e3 * MATCH_TARGET);
        target_cells(grid, strstr(IMAGE_JOBS[i], "match") ? target : NULL,
                     costs[SMALL].wall <= MATCH_TARGET);
    }
    return true;
}

static bool time_threads(Bench *bench, const Workload *load, Error *error) {
    double fastest[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * THREAD_TRIES; i++) {
        const char *line = arena_printf(
            bench->arena, "run SETS --enhancer flow --threads %d --db try-%d.db", 1 + i % 2, i);
        Cost cost;
        if (!time_line(bench, load, line, &cost, error))
            return false;
        fastest[i % 2] = fmin(fastest[i % 2], cost.wall);
    }
    Grid *grid = BENCH_TABLE(bench, "Threads", "Command", "One thread wall s", "Two threads wall s",
                             "Speed-up", "Target", "Result");
    grid_row(grid, false);
    grid_cell(grid, "run SETS --enhancer flow");
    GRID_CELL(grid, "%.2f", fastest[0]);
    GRID_CELL(grid, "%.2f", fastest[1]);
    GRID_CELL(grid, "%.2f", fastest[0] / fastest[1]);
    target_cells(grid, arena_printf(bench->arena, "%.1f", THREADS_TARGET),
                 fastest[0] >= THREADS_TARGET * fastest[1]);
    return true;
}

/* Writes copies of a print side by side, and points `path` at the result. */
static bool write_mosaic(const Bench *bench, const char *name, const char **path, Error *error) {
    Image print;
    if (!image_read(*path, bench->arena, &print, error))
        return false;
    Image mosaic = image_new(MOSAIC * print.width, MOSAIC * print.height, bench->arena);
    for (int i = 0; i < MOSAIC * MOSAIC; i++)
        image_paste(mosaic, print, i % MOSAIC * print.width, i / MOSAIC * print.height);
    *path = arena_printf(bench->arena, "%s/%s", bench->scratch, name);
    return image_write_png(mosaic, *path, bench->arena, error);
}

/* Links to the datasets go in the folder `data`, as `reproduce` expects them. */
static bool set_up(const Bench *bench, Workload *load, int datasets, int fingers, Error *error) {
    Arena *arena = bench->arena;
    const Dataset *first = bench->datasets;
    *load =
        (Workload){.folder = arena_printf(arena, "%s/%d", bench->scratch, fingers),
                   .dataset_count = datasets,
                   .first = arena_printf(arena, "%s/%s", first->source, first->samples[0].name),
                   .second = arena_printf(arena, "%s/%s", first->source, first->samples[1].name),
                   .fingers = fingers};
    if (!folder_make(arena_printf(arena, "%s/data", load->folder), arena, error))
        return false;
    for (const Dataset *dataset = first; dataset < first + datasets; dataset++) {
        const char *link = arena_printf(arena, "%s/data/%s", load->folder, dataset->name);
        if (symlink(dataset->source, link) != 0)
            return FAIL(error, "%s: %s", link, strerror(errno));
        load->dataset_images += dataset->sample_count;
    }
    return true;
}

bool bench_commands(Bench *bench, Error *error) {
    Workload loads[WORKLOADS];
    if (!set_up(bench, &loads[SMALL], 1, SMALL_FINGERS, error) ||
        !set_up(bench, &loads[LARGE], bench->dataset_count, LARGE_FINGERS, error) ||
        !write_mosaic(bench, "a.png", &loads[LARGE].first, error) ||
        !write_mosaic(bench, "b.png", &loads[LARGE].second, error))
        return false;
    const int real[] = {loads[SMALL].dataset_images, loads[LARGE].dataset_images};
    const int synthetic[] = {8 * loads[SMALL].fingers, 8 * loads[LARGE].fingers};
    return time_jobs(bench, "Commands on the datasets", DATASET_JOBS, COUNT_OF(DATASET_JOBS), loads,
                     real, error) &&
           time_jobs(bench, "Commands on synthetic prints", SYNTHETIC_JOBS,
                     COUNT_OF(SYNTHETIC_JOBS), loads, synthetic, error) &&
           time_single_images(bench, loads, error) && time_threads(bench, &loads[LARGE], error);
}
