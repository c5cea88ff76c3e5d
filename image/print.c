/* A cell is on the print if its ridges are deep compared with the print's own, where less depth
 * will do the more coherent they are. The background's shade plays no part. */
#include "image/print.h"

#include "core/numeric.h"
#include "image/evidence.h"
#include "image/morphology.h"

#include <string.h>

enum {
    CLOSING_RADIUS = 2,      /* cells: creases narrower than this square are print */
    OPENING_RADIUS = 2,      /* cells: strips narrower than this square are not */
    LARGEST_HOLE = 1500,     /* cells */
    FEWEST_CLEAR_CELLS = 60, /* for an image to hold a print */
};

static const float CLEAR_COHERENCE = 0.42f; /* noise seldom reaches it */
static const float CHANCE_SHARE = 0.04f;    /* of the textured cells: noise has fewer clear ones */
static const float FAINTEST_DEPTH = 2.0f;   /* grey levels */
static const float NOISE_COHERENCE = 0.15f;
static const float FULL_COHERENCE = 0.6f;
static const float INCOHERENT_WEIGHT = 0.25f;
static const float FULL_DEPTH = 0.7f;     /* of the typical depth */
static const float STRENGTH_SIGMA = 1.2f; /* cells */
static const float LEAST_STRENGTH = 0.22f;
static const float SMALLEST_PART = 0.25f; /* of the largest part's area */
static const float EDGE_SIGMA = 2.0f;     /* cells over which quality fades at the mask's edge */
static const float GOOD_COHERENCE = 0.8f;
static const float GOOD_DEPTH = 0.5f; /* of the typical depth */

/* The median depth of the clear cells, each counted by the root of its depth so that a faint but
 * streaky background has little say. 0 if there are too few. */
static float typical_depth(Evidence evidence) {
    int counts[256] = {0}, clear = 0;
    for (int i = 0; i < plane_area(evidence.depth); i++) {
        float depth = evidence.depth.values[i];
        int is_clear = (evidence.coherence.values[i] > CLEAR_COHERENCE) & (depth >= FAINTEST_DEPTH);
        counts[(int)depth] += is_clear;
        clear += is_clear;
    }
    if (clear < FEWEST_CLEAR_CELLS)
        return 0;
    float below[256], total = 0;
    for (int depth = 0; depth < 256; depth++)
        below[depth] = total += (float)counts[depth] * sqrtf((float)depth);
    int median = 0;
    while (median < 255 && below[median] < total / 2)
        median++;
    int textured = 0;
    for (int i = 0; i < plane_area(evidence.depth); i++)
        textured += evidence.depth.values[i] > (float)median / 2;
    return (float)clear < CHANCE_SHARE * (float)textured ? 0 : (float)median;
}

KERNEL(weigh_cells, (float *restrict strength, Evidence evidence, float typical),
       (strength, evidence, typical)) {
    for (int i = 0; i < plane_area(evidence.depth); i++) {
        float coherent = ramp(evidence.coherence.values[i], NOISE_COHERENCE, FULL_COHERENCE);
        strength[i] = ramp(evidence.depth.values[i], 0, FULL_DEPTH * typical) *
                      (INCOHERENT_WEIGHT + (1 - INCOHERENT_WEIGHT) * coherent);
    }
}

KERNEL(mark_above, (uint8_t *restrict marks, const float *values, float level, int n),
       (marks, values, level, n)) {
    for (int i = 0; i < n; i++)
        marks[i] = values[i] > level ? 255 : 0;
}

static Image cells_on_print(Evidence evidence, float typical, Arena *arena) {
    Plane strength = plane_new(evidence.depth.width, evidence.depth.height, arena);
    weigh_cells(strength.values, evidence, typical);
    plane_blur(strength, strength, STRENGTH_SIGMA, arena);
    Image cells = image_new(strength.width, strength.height, arena);
    mark_above(cells.pixels, strength.values, LEAST_STRENGTH, plane_area(strength));
    cells = image_closed(image_opened(cells, OPENING_RADIUS, arena), CLOSING_RADIUS, arena);
    regions_keep_large(cells, SMALLEST_PART, arena);
    regions_fill_holes(cells, LARGEST_HOLE, arena);
    return cells;
}

/* `inside` is the blurred mask: about 128 on its edge and 255 well within. */
KERNEL(grade_cells,
       (uint8_t *restrict quality, const uint8_t *cells, const float *inside, Evidence evidence,
        float typical),
       (quality, cells, inside, evidence, typical)) {
    for (int i = 0; i < plane_area(evidence.depth); i++) {
        float grade = ramp(evidence.coherence.values[i], NOISE_COHERENCE, GOOD_COHERENCE) *
                      ramp(evidence.depth.values[i], 0, GOOD_DEPTH * typical) *
                      ramp(inside[i], 128, 255);
        quality[i] = cells[i] & (uint8_t)(1 + 254 * grade);
    }
}

static void fill_quality(Image quality, Image cells, Evidence evidence, float typical,
                         Arena *arena) {
    Plane inside = plane_from_image(cells, image_box(cells), arena);
    plane_blur(inside, inside, EDGE_SIGMA, arena);
    plane_blur(evidence.depth, evidence.depth, STRENGTH_SIGMA, arena);
    grade_cells(quality.pixels, cells.pixels, inside.values, evidence, typical);
}

KERNEL(repeat_cells, (uint8_t *restrict row, const uint8_t *cells, int width),
       (row, cells, width)) {
    for (ptrdiff_t cell = 0; cell < width / PRINT_CELL; cell++)
        for (int i = 0; i < PRINT_CELL; i++)
            row[cell * PRINT_CELL + i] = cells[cell];
    for (int x = width / PRINT_CELL * PRINT_CELL; x < width; x++)
        row[x] = cells[x / PRINT_CELL];
}

static void cells_to_pixels(Image pixels, Image cells) {
    for (int y = 0; y < pixels.height; y++)
        repeat_cells(image_row(pixels, y), image_row(cells, y / PRINT_CELL), pixels.width);
}

static Box bounds_of(Image cells) {
    const int per_block = PRINT_BLOCK / PRINT_CELL;
    int left = cells.width, right = 0, top = cells.height, bottom = 0;
    for (int y = 0; y < cells.height; y++) {
        const uint8_t *row = image_row(cells, y), *first = memchr(row, 255, (size_t)cells.width);
        if (!first)
            continue;
        const uint8_t *last = memrchr(row, 255, (size_t)cells.width);
        left = min_int(left, (int)(first - row) / per_block);
        right = max_int(right, (int)(last - row) / per_block + 1);
        top = min_int(top, y / per_block);
        bottom = y / per_block + 1;
    }
    if (right == 0)
        return (Box){0};
    return (Box){left * PRINT_BLOCK, top * PRINT_BLOCK, (right - left) * PRINT_BLOCK,
                 (bottom - top) * PRINT_BLOCK};
}

static void show(const Print *print, Stages *stages, Arena *arena) {
    Image quality = image_new(print->grey.width, print->grey.height, arena);
    cells_to_pixels(quality, print->quality);
    stages_add(stages, "mask", print->mask);
    stages_add(stages, "quality", quality);
}

bool print_find(Image grey, Stages *stages, Arena *arena, Print *print) {
    *print = (Print){.grey = grey, .mask = image_filled(grey.width, grey.height, 0, arena)};
    print->quality = image_filled(divide_up(grey.width, PRINT_CELL),
                                  divide_up(grey.height, PRINT_CELL), 0, arena);
    ArenaMark mark = arena_mark(arena);
    Evidence evidence = evidence_measure(grey, arena);
    float typical = typical_depth(evidence);
    if (typical > 0) {
        Image cells = cells_on_print(evidence, typical, arena);
        fill_quality(print->quality, cells, evidence, typical, arena);
        cells_to_pixels(print->mask, cells);
        print->bounds = bounds_of(cells);
    }
    if (stages)
        show(print, stages, arena);
    arena_release(arena, mark);
    return print->bounds.width > 0;
}

bool print_touches(const Print *print, Box box) {
    int right = min_int(box.x + box.width, print->grey.width);
    int bottom = min_int(box.y + box.height, print->grey.height);
    int left = max_int(box.x, 0), top = max_int(box.y, 0);
    if (left >= right || top >= bottom)
        return false;
    for (int y = top / PRINT_CELL; y * PRINT_CELL < bottom; y++)
        for (int x = left / PRINT_CELL; x * PRINT_CELL < right; x++)
            if (image_row(print->quality, y)[x])
                return true;
    return false;
}
