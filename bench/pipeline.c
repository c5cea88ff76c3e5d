/* Times each step from a file to a score, on one thread, beside mindtct. */
#include "bench/bench.h"

#include "core/clock.h"
#include "core/numeric.h"
#include "image/io.h"
#include "match/matcher.h"
#include "minutiae/extract.h"

#include <string.h>

/* Images are taken in batches, mindtct first, so that a slow spell of the machine meets both. */
enum { BATCH = 16 };

typedef struct {
    const char *name;
    double yardsticks;
} Target;

static const Target TARGETS[] = {
    {"flow", 0.21}, {"facet", 0.14}, {"threshold", 0.21},    {"ratha", 0.21},
    {"jain", 0.21}, {"hong", 0.21},  {"willis", 0.43},       {"sherlock", 0.43},
    {"stft", 0.43}, {"mrf", 1},      {"elastic", 1.0 / 620}, {"tico", 1.0 / 1240},
};

/* 0 if there is none. */
static double target_of(const char *name) {
    for (int i = 0; i < COUNT_OF(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0)
            return TARGETS[i].yardsticks;
    return 0;
}

typedef struct {
    double read, mask, enhance, extract, prepare;
} StepTimes;

typedef struct {
    double prepare, compare, templates, pairs;
} MatcherTimes;

typedef struct {
    const Bench *bench;
    const Matcher *matcher; /* for which each enhancer's templates are prepared */
    Arena scratch;
    Arena kept;          /* holds `templates` */
    Template *templates; /* of the first enhancer, for the dataset in hand */
    int template_count, images;
    double mindtct;
    StepTimes *steps;       /* for each enhancer */
    MatcherTimes *matchers; /* for each matcher */
} Timing;

/* Adds the time since the last lap to a total. */
static void lap(double *last, double *total) {
    double now = thread_seconds();
    *total += now - *last;
    *last = now;
}

static bool time_mindtct(Timing *timing, const char *path, Error *error) {
    Image image;
    arena_release(&timing->scratch, (ArenaMark){0});
    if (!image_read(path, &timing->scratch, &image, error))
        return false;
    timing->mindtct += mindtct_seconds(image);
    timing->images++;
    return true;
}

static bool keep(Timing *timing, const Template *template, Error *error) {
    return template_unpack(template_pack(template, &timing->scratch), &timing->kept,
                           APPEND(&timing->kept, timing->templates, timing->template_count), error);
}

/* An image without a print or without minutiae ends early, as it does in a run. */
static bool time_steps(Timing *timing, int enhancer, const char *path, Error *error) {
    Arena *arena = &timing->scratch;
    StepTimes *times = &timing->steps[enhancer];
    Image image;
    Print print;
    Template template;
    arena_release(arena, (ArenaMark){0});
    double last = thread_seconds();
    if (!image_read(path, arena, &image, error))
        return false;
    lap(&last, &times->read);
    bool found = print_find(image, NULL, arena, &print);
    lap(&last, &times->mask);
    if (!found)
        return true;
    Image map = enhance(&timing->bench->specs[enhancer], &print, NULL, arena);
    lap(&last, &times->enhance);
    found = template_extract(map, &print, NULL, arena, &template);
    lap(&last, &times->extract);
    if (!found)
        return true;
    timing->matcher->prepare(&template, arena);
    lap(&last, &times->prepare);
    return enhancer > 0 || keep(timing, &template, error);
}

static bool time_batch(Timing *timing, const Sample *samples, int count, Error *error) {
    for (int i = 0; i < count; i++)
        if (!time_mindtct(timing, samples[i].path, error))
            return false;
    for (int enhancer = 0; enhancer < timing->bench->spec_count; enhancer++)
        for (int i = 0; i < count; i++)
            if (!time_steps(timing, enhancer, samples[i].path, error))
                return false;
    return true;
}

static void time_matcher(Timing *timing, const Matcher *matcher, MatcherTimes *times) {
    Arena *arena = &timing->scratch;
    int count = timing->template_count;
    arena_release(arena, (ArenaMark){0});
    const Prepared **prepared = NEW(arena, const Prepared *, count);
    double last = thread_seconds();
    for (int i = 0; i < count; i++)
        prepared[i] = matcher->prepare(&timing->templates[i], arena);
    lap(&last, &times->prepare);
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++)
            matcher->compare(prepared[i], prepared[j], arena, NULL);
    lap(&last, &times->compare);
    times->templates += count;
    times->pairs += count * (count - 1.0) / 2;
}

static bool time_dataset(Timing *timing, const Dataset *dataset, Error *error) {
    int count = min_int(dataset->sample_count, timing->bench->most_images);
    arena_release(&timing->kept, (ArenaMark){0});
    timing->template_count = 0;
    Sample *samples = NEW(&timing->kept, Sample, count);
    for (int i = 0; i < count; i++)
        samples[i] = dataset->samples[(int64_t)i * dataset->sample_count / count];
    for (int first = 0; first < count; first += BATCH)
        if (!time_batch(timing, samples + first, min_int(BATCH, count - first), error))
            return false;
    for (int i = 0; i < matcher_count(); i++)
        time_matcher(timing, matcher_at(i), &timing->matchers[i]);
    return true;
}

static const char *spec_name(const Bench *bench, int enhancer) {
    const EnhancerSpec *spec = &bench->specs[enhancer];
    return spec_shortest(&spec->enhancer->method, &spec->settings, bench->arena);
}

static void report_enhancers(Bench *bench, const Timing *timing) {
    Grid *grid = BENCH_TABLE(bench, "File to prepared template", "Enhancer", "Read ms", "Mask ms",
                             "Enhance ms", "Extract ms", "Prepare ms", "Total ms", "Yardsticks",
                             "Target", "Result");
    for (int i = 0; i < bench->spec_count; i++) {
        StepTimes times = timing->steps[i];
        const double steps[] = {times.read, times.mask, times.enhance, times.extract,
                                times.prepare};
        double total = 0, target = target_of(spec_name(bench, i));
        grid_row(grid, false);
        grid_cell(grid, spec_name(bench, i));
        for (int step = 0; step < COUNT_OF(steps); step++) {
            GRID_CELL(grid, "%.2f", 1e3 * steps[step] / timing->images);
            total += steps[step] / timing->images;
        }
        GRID_CELL(grid, "%.2f", 1e3 * total);
        GRID_CELL(grid, "%.3f", total / bench->yardstick);
        target_cells(grid, target > 0 ? arena_printf(bench->arena, "%.2f", target) : NULL,
                     total <= target * bench->yardstick);
    }
    grid_note(grid, arena_printf(bench->arena,
                                 "Means over %d images at their own scale, prepared for %s. A run "
                                 "reads and masks an image once for all enhancers.",
                                 timing->images, timing->matcher->method.name));
}

static void report_matchers(Bench *bench, const Timing *timing) {
    Grid *grid = BENCH_TABLE(bench, "Comparison", "Matcher", "Prepare ms", "Compare us",
                             "Per yardstick", "Target", "Result");
    for (int i = 0; i < matcher_count() && timing->matchers[i].pairs > 0; i++) {
        MatcherTimes times = timing->matchers[i];
        double each = times.compare / times.pairs, target = target_of(matcher_at(i)->method.name);
        grid_row(grid, false);
        grid_cell(grid, matcher_at(i)->method.name);
        GRID_CELL(grid, "%.2f", 1e3 * times.prepare / times.templates);
        GRID_CELL(grid, "%.1f", 1e6 * each);
        GRID_CELL(grid, "%.0f", bench->yardstick / each);
        target_cells(grid, target > 0 ? arena_printf(bench->arena, "%.0f", 1 / target) : NULL,
                     each <= target * bench->yardstick);
        grid_note(grid, arena_printf(bench->arena, "Means over %.0f pairs of templates from %s.",
                                     times.pairs, spec_name(bench, 0)));
    }
}

bool bench_pipeline(Bench *bench, Error *error) {
    Timing timing = {.bench = bench,
                     .steps = NEW_ZEROED(bench->arena, StepTimes, bench->spec_count),
                     .matchers = NEW_ZEROED(bench->arena, MatcherTimes, matcher_count())};
    bool ok = matcher_find(DEFAULT_MATCHER, &timing.matcher, error);
    for (int i = 0; ok && i < bench->dataset_count; i++)
        ok = time_dataset(&timing, &bench->datasets[i], error);
    arena_free(&timing.scratch);
    arena_free(&timing.kept);
    if (ok) {
        bench->yardstick = timing.mindtct / timing.images;
        report_enhancers(bench, &timing);
        report_matchers(bench, &timing);
    }
    return ok;
}
