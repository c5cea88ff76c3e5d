#include "enhance/flow/flow.h"
#include "core/numeric.h"
#include "enhance/enhancer.h"

static const float PRE_SIGMA = 0.6f;
static const float MEAN_SIGMA = 2.0f;
static const float CONTRAST_SIGMA = 2.5f;
static const float CONTRAST_FLOOR = 2.0f;
static const float CLIP = 1.5f;
static const float FIRST_ALONG = 6.0f;
static const float FIRST_ACROSS = 3.0f;
static const float ALONG = 7.0f;
static const float ACROSS = 5.0f;
static const float AGAIN = 0.0f;
static const float FEED = 1.0f;
static const float REFOLLOW = 0.0f;
static const float REFREQ = 0.0f;

static void even_out(Plane wave, float floor, Arena *arena) {
    Plane power = plane_new(wave.width, wave.height, arena);
    for (int i = 0; i < plane_area(wave); i++)
        power.values[i] = wave.values[i] * wave.values[i];
    plane_blur(power, power, CONTRAST_SIGMA, arena);
    for (int i = 0; i < plane_area(wave); i++)
        wave.values[i] = clamp_float(wave.values[i] / (sqrtf(power.values[i]) + floor), -CLIP, CLIP);
}

static void run(const Enhancement *job, Image map) {
    Arena *arena = job->arena;
    Box box = box_grown(job->print->bounds, 2 * WAVE_MARGIN);
    Plane grey = plane_from_image(job->print->grey, box, arena);
    plane_blur(grey, grey, PRE_SIGMA, arena);
    Plane wave = plane_shrink(grey, 2, arena), mean = plane_new(wave.width, wave.height, arena);
    Image quality = image_filled(box.width / 4, box.height / 4, 0, arena);
    image_paste(quality, job->print->quality, -box.x / 4, -box.y / 4);
    Plane weight = plane_from_image(quality, image_box(quality), arena);
    for (int i = 0; i < plane_area(weight); i++)
        weight.values[i] = weight.values[i] > 0;
    plane_blur(mean, wave, MEAN_SIGMA, arena);
    for (int i = 0; i < plane_area(wave); i++)
        wave.values[i] -= mean.values[i];
    for (int y = 0; y < wave.height; y++)
        for (int x = 0; x < wave.width; x++)
            plane_row(wave, y)[x] *= plane_row(weight, y / 2)[x / 2];
    even_out(wave, CONTRAST_FLOOR, arena);
    Course course;
    course_follow(&course, wave, weight, arena);
    course.frequency = plane_new(weight.width, weight.height, arena);
    for (int i = 0; i < plane_area(weight); i++)
        course.frequency.values[i] = 4 * PI / 9;
    Plane out = gabor_along(wave, &course, weight, (Reach){FIRST_ALONG, FIRST_ACROSS}, arena);
    course_measure_frequency(&course, out, weight, arena);
    out = gabor_along(wave, &course, weight, (Reach){ALONG, ACROSS}, arena);
    for (int k = 0; k < (int)AGAIN; k++) {
        if (REFREQ > 0)
            course_measure_frequency(&course, out, weight, arena);
        for (int i = 0; i < plane_area(wave); i++)
            out.values[i] = FEED * out.values[i] + (1 - FEED) * wave.values[i];
        even_out(out, 0.1f, arena);
        if (REFOLLOW > 0)
            course_follow(&course, out, weight, arena);
        out = gabor_along(REFOLLOW > 1 ? wave : out, &course, weight, (Reach){ALONG, ACROSS}, arena);
    }
    Plane full = plane_enlarge(out, 2, box.width, box.height, arena);
    Image part = image_new(box.width, box.height, arena);
    for (int i = 0; i < plane_area(full); i++)
        part.pixels[i] = full.values[i] < 0 ? RIDGE : VALLEY;
    image_paste(map, part, box.x, box.y);
}

const Enhancer flow_enhancer = {
    .method = {.name = "flow", .version = 1, .summary = "Gabor filters bent along a robust ridge flow", .source = "ridgebench"},
    .run = run,
};
