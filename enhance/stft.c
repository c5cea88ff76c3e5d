/* S. Chikkerur, A. N. Cartwright and V. Govindaraju, "Fingerprint enhancement using STFT
 * analysis", Pattern Recognition 40(1), 2007.
 *
 * The power spectrum of each raised-cosine window is read as a distribution of waves, whose means
 * are the window's orientation and frequency. Both are smoothed across windows. Each spectrum is
 * then root-filtered, and multiplied by a band-pass around its frequency and a wedge around its
 * orientation that is wider where neighbouring orientations disagree. Ridge where the sum of the
 * windows is negative.
 *
 * Our choices: the shared mask stands in for the paper's energy map, and the windows are tapered
 * again before they are added up. */
#include "core/vector.h"
#include "enhance/parts/passband.h"
#include "enhance/parts/wedge.h"
#include "enhance/parts/windows.h"

enum { WINDOW, STEP, ROOT, BAND, WEDGE, WIDENING, SMOOTHING, LEVELLING };

enum { TRANSFORM_SIZE = 32 };                                /* px */
static const float SHORTEST_PERIOD = 3, LONGEST_PERIOD = 18; /* px: what counts as ridges */
static const float FREQUENCY_SIGMA = 24;                     /* px */

/* What is averaged over a spectrum: a plane of bins for each, 0 outside the band of ridges. */
enum { TOTAL, COS2, SIN2, FREQUENCY, MOMENTS };

static void tabulate_moments(Plane tables[MOMENTS], Waves waves, Arena *arena) {
    for (int m = 0; m < MOMENTS; m++)
        tables[m] = plane_zeroed(waves.frequency.width, waves.frequency.height, arena);
    for (int i = 0; i < plane_area(waves.frequency); i++) {
        float frequency = waves.frequency.values[i], doubled = 2 * waves.orientation.values[i];
        if (frequency * LONGEST_PERIOD < 1 || frequency * SHORTEST_PERIOD > 1)
            continue;
        float mirrored = i % waves.frequency.width ? 2 : 1; /* bins that stand for two */
        float weight = mirrored / frequency; /* the paper integrates over radius and angle */
        tables[TOTAL].values[i] = weight;
        tables[COS2].values[i] = weight * quick_cos(doubled);
        tables[SIN2].values[i] = weight * quick_sin(doubled);
        tables[FREQUENCY].values[i] = weight * frequency;
    }
}

KERNEL(weigh_power, (float *moments, Plane power, const Plane *tables), (moments, power, tables)) {
    Floats sums[MOMENTS] = {0};
    for (int i = 0; i < plane_area(power); i += LANES)
        for (int m = 0; m < MOMENTS; m++)
            sums[m] += floats_at(power.values + i) * floats_at(tables[m].values + i);
    for (int m = 0; m < MOMENTS; m++)
        for (int lane = 0; lane < LANES; lane++)
            moments[m] += sums[m][lane];
}

/* The filter of each window. */
typedef struct {
    Plane angle, width, frequency;
} Tuning;

static Tuning tune(const Enhancement *job, Plane maps[MOMENTS], float step) {
    Arena *arena = job->arena;
    Orientation field = {maps[COS2], maps[SIN2], maps[TOTAL]};
    field = orientation_blurred(field, (float)job->values[SMOOTHING] / step, arena);
    Tuning tuning = {
        orientation_angles(field, arena),
        wedge_widths(field, (int)step, job->values[WEDGE], job->values[WIDENING], arena),
        maps[FREQUENCY]};
    plane_blur(maps[FREQUENCY], maps[FREQUENCY], FREQUENCY_SIGMA / step, arena);
    plane_blur(maps[TOTAL], maps[TOTAL], FREQUENCY_SIGMA / step, arena);
    for (int i = 0; i < plane_area(tuning.frequency); i++)
        tuning.frequency.values[i] = max_float(
            maps[FREQUENCY].values[i] / (maps[TOTAL].values[i] + 1e-12f), 1 / LONGEST_PERIOD);
    return tuning;
}

static Tuning analyse(const Enhancement *job, const Windows *windows, Plane taper, Waves waves) {
    Plane tables[MOMENTS], maps[MOMENTS], power = spectrum_bins(windows->spectrum, job->arena);
    tabulate_moments(tables, waves, job->arena);
    for (int m = 0; m < MOMENTS; m++)
        maps[m] = plane_zeroed(windows->columns, windows->rows, job->arena);
    for (int i = 0; i < windows->cell_count; i++) {
        float moments[MOMENTS] = {0};
        windows_analyse(windows, windows->cells[i], taper);
        spectrum_power(power, windows->spectrum);
        weigh_power(moments, power, tables);
        for (int m = 0; m < MOMENTS; m++)
            *tile_value(maps[m], windows->cells[i]) = moments[m];
    }
    return tune(job, maps, (float)windows->step);
}

static void show_tuning(const Enhancement *job, Tuning tuning, int step) {
    Box area = job->print->bounds;
    show_angles(job, (Field){tuning.angle, step, area});
    show_values(job, "wedge", (Field){tuning.width, step, area}, 0, PI);
    show_values(job, "frequency", (Field){tuning.frequency, step, area}, 1 / LONGEST_PERIOD,
                1 / SHORTEST_PERIOD);
}

typedef struct {
    float angle, width, frequency, band, root;
} Filter;

KERNEL(power_to_gains, (float *restrict power, Waves waves, Filter filter),
       (power, waves, filter)) {
    for (int i = 0; i < plane_area(waves.frequency); i++) {
        float gap = orientation_gap(waves.orientation.values[i], filter.angle);
        float radial = butterworth_power(waves.frequency.values[i], filter.frequency,
                                         filter.frequency * filter.band);
        power[i] = quick_power(power[i], filter.root / 2) * sqrtf(radial) *
                   raised_cosine(gap * (1 / filter.width));
    }
}

static void run(const Enhancement *job, Image map) {
    Canvas canvas = canvas_open(job, job->values[LEVELLING]);
    Windows windows = windows_open(&canvas, TRANSFORM_SIZE, (int)job->values[STEP]);
    int width = (int)job->values[WINDOW];
    Plane taper = windows_taper(&windows, width, (float)width / 2);
    Plane after = windows_taper(&windows, TRANSFORM_SIZE, TRANSFORM_SIZE / 2.0f);
    Waves waves = spectrum_waves(windows.spectrum, job->arena);
    Tuning tuning = analyse(job, &windows, taper, waves);
    show_tuning(job, tuning, windows.step);
    Plane gains = spectrum_bins(windows.spectrum, job->arena), sum = canvas_plane(&canvas);
    for (int i = 0; i < windows.cell_count; i++) {
        Tile cell = windows.cells[i];
        Filter filter = {*tile_value(tuning.angle, cell), *tile_value(tuning.width, cell),
                         *tile_value(tuning.frequency, cell), (float)job->values[BAND],
                         (float)job->values[ROOT]};
        windows_analyse(&windows, cell, taper);
        spectrum_power(gains, windows.spectrum);
        power_to_gains(gains.values, waves, filter);
        spectrum_scale(windows.spectrum, windows.spectrum, gains);
        windows_add(&windows, cell, after, sum);
    }
    canvas_finish(&canvas, sum, map);
}

const Enhancer stft_enhancer = {
    .method =
        {.name = "stft",
         .version = 1,
         .summary = "Orientation, frequency and filtering from short-time Fourier analysis",
         .source = "Chikkerur, Cartwright and Govindaraju, Pattern Recognition 40(1), 2007",
         .params = {[WINDOW] = {"window", PARAM_WHOLE, "24", 16, TRANSFORM_SIZE,
                                "side of a window, px"},
                    [STEP] = {"step", PARAM_WHOLE, "12", 4, 16, "distance between windows, px"},
                    [ROOT] = {"root", PARAM_REAL, "0.5", 0, 2, "power of the magnitude spectrum"},
                    [BAND] = {"band", PARAM_REAL, "0.8", 0.1, 3,
                              "width of the band over the ridge frequency"},
                    [WEDGE] = WEDGE_PARAM("30"),
                    [WIDENING] = WIDENING_PARAM("2"),
                    [SMOOTHING] = SMOOTHING_PARAM("10"),
                    [LEVELLING] = LEVELLING_PARAM}},
    .run = run,
};
