/* Our own enhancer.
 *
 * 1. The print is halved, freed of its shading and given even contrast. Little more than the
 *    finest ridges' width counts as shading, which lifts squeezed ridges above blots and creases.
 * 2. The ridges' orientation and bend are found (flow/course.c).
 * 3. A narrow filter smooths along the ridges, and their frequency is read from the result.
 * 4. A Gabor filter tuned to all three (flow/gabor.c) gives the ridges, where it is negative. */
#include "enhance/flow/flow.h"

#include "core/numeric.h"
#include "enhance/enhancer.h"
#include "enhance/parts/show.h"
#include "enhance/parts/sign.h"

enum { ALONG, ACROSS };
enum { SAMPLE = 2 }; /* px */

_Static_assert(PRINT_CELL == SAMPLE * WAVE_CELL, "the shared quality says which cells are print");

static const float ALIAS_SIGMA = 0.45f;    /* px */
static const float SHADING_SIGMA = 1.12f;  /* samples */
static const float CONTRAST_SIGMA = 2.4f;  /* samples */
static const float NOISE_LEVEL = 2.0f;     /* grey levels that are not worth amplifying */
static const float WAVE_LIMIT = 1.8f;      /* root mean squares */
static const float USUAL_FREQUENCY = 1.4f; /* radians per sample: a period of 9 px */
static const float FIRST_ALONG = 5.0f;     /* samples */
static const float FIRST_ACROSS = 2.4f;

/* Leaves the wave without its shading and 0 off the print, and its square in `shading`. */
KERNEL(remove_shading, (Plane wave, Plane shading, Image on_print), (wave, shading, on_print)) {
    for (int y = 0; y < wave.height; y++) {
        float *restrict values = plane_row(wave, y), *restrict means = plane_row(shading, y);
        const uint8_t *cells = image_row(on_print, y / WAVE_CELL);
#pragma omp simd
        for (ptrdiff_t cell = 0; cell < on_print.width; cell++)
            for (int i = 0; i < WAVE_CELL; i++) {
                ptrdiff_t x = cell * WAVE_CELL + i;
                values[x] = (values[x] - means[x]) * (float)(cells[cell] != 0);
                means[x] = values[x] * values[x];
            }
    }
}

KERNEL(even_contrast, (float *restrict wave, const float *power, int n), (wave, power, n)) {
    for (int i = 0; i < n; i++)
        wave[i] = clamp_float(wave[i] / (sqrtf(power[i]) + NOISE_LEVEL), -WAVE_LIMIT, WAVE_LIMIT);
}

static Plane wave_of(Image grey, Box box, Image on_print, Arena *arena) {
    Plane full = plane_from_image(grey, box, arena);
    plane_blur(full, full, ALIAS_SIGMA, arena);
    Plane wave = plane_shrink(full, SAMPLE, arena);
    Plane local = plane_new(wave.width, wave.height, arena);
    plane_blur(local, wave, SHADING_SIGMA, arena);
    remove_shading(wave, local, on_print);
    plane_blur(local, local, CONTRAST_SIGMA, arena);
    even_contrast(wave.values, local.values, plane_area(wave));
    return wave;
}

static Plane find_frequency(Plane wave, Course course, Arena *arena) {
    course.frequency = plane_new(course.angle.width, course.angle.height, arena);
    for (int i = 0; i < plane_area(course.frequency); i++)
        course.frequency.values[i] = USUAL_FREQUENCY;
    return frequency_measure(gabor_along(wave, &course, (Reach){FIRST_ALONG, FIRST_ACROSS}, arena),
                             arena);
}

static void run(const Enhancement *job, Image map) {
    const Print *print = job->print;
    Arena *arena = job->arena;
    Box box = box_grown(print->bounds, SAMPLE * WAVE_MARGIN), cells = box_in_cells(box, PRINT_CELL);
    Course course = {.on_print = image_filled(cells.width, cells.height, 0, arena)};
    image_paste(course.on_print, print->quality, -cells.x, -cells.y);
    Plane wave = wave_of(print->grey, box, course.on_print, arena);
    course_follow(&course, wave, arena);
    course.frequency = find_frequency(wave, course, arena);
    Reach reach = {(float)job->values[ALONG] / SAMPLE, (float)job->values[ACROSS] / SAMPLE};
    Plane ridges = gabor_along(wave, &course, reach, arena);
    map_from_signs(map, plane_enlarge(ridges, SAMPLE, box.width, box.height, arena), box.x, box.y);
    show_values(job, "even-contrast", (Field){wave, SAMPLE, box}, -WAVE_LIMIT, WAVE_LIMIT);
    show_angles(job, (Field){course.angle, PRINT_CELL, box});
    show_values(job, "frequency", (Field){course.frequency, PRINT_CELL, box}, USUAL_FREQUENCY / 2,
                USUAL_FREQUENCY * 3 / 2);
}

const Enhancer flow_enhancer = {
    .method =
        {.name = "flow",
         .version = 1,
         .summary =
             "Gabor filters that bend with the ridges, on an orientation that resists creases",
         .source = "ridgebench's own",
         .params = {[ALONG] = {"along", PARAM_REAL, "12", 4, 15,
                               "reach of the filter along the ridge, px"},
                    [ACROSS] = {"across", PARAM_REAL, "8.4", 4, 15,
                                "reach of the filter across the ridge, px"}}},
    .run = run,
};
