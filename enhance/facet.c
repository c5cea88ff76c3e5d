/* M. Tico, V. Onnia and P. Kuosmanen, "Fingerprint image enhancement based on second directional
 * derivative of the digital image", EURASIP Journal on Applied Signal Processing, 2002.
 *
 * A candidate map is ridge where the second derivative across the ridges, taken from a cubic fitted
 * over (2L+1) x (2L+1) pixels, is positive. Each W x W block then takes the candidate of highest
 * posterior probability. The paper's y axis points up and ours down; the equations hold in both.
 * docs/papers.md lists the choices made where the paper is silent. */
#include "enhance/facet.h"

#include "core/clock.h"
#include "core/numeric.h"
#include "enhance/facet/criterion.h"
#include "enhance/facet/derivative.h"
#include "image/draw.h"
#include "image/orientation.h"

#include <string.h>

enum { SIZES, BLOCK, RHO };

enum {
    MOST_CANDIDATES = FACET_MOST_L - FACET_LEAST_L + 1,
    VECTOR_SPAN = 32, /* px: rows are computed in multiples of this, to leave no scalar tail */
};

typedef struct {
    const Print *print;
    int block, count, sizes[MOST_CANDIDATES];
    double rho;
    Box area;          /* whole blocks around the print, cut at the image's edge */
    Orientation field; /* a cell for each block of the area */
    /* For the stages only; otherwise without pixels. */
    Image candidates[MOST_CANDIDATES], chosen;
} Facet;

/* The part of a row of blocks that the print spans. */
typedef struct {
    Box box;
    Steering steering;
    Image candidates[MOST_CANDIDATES];
} Strip;

/* The margin gives the gradients of the print's outermost blocks their true neighbours. */
static Box blocks_around(const Print *print, int block) {
    Box box = box_grown(print->bounds, block);
    int left = max_int(box.x - 1, 0) / block * block, top = max_int(box.y - 1, 0) / block * block;
    return (Box){left, top, min_int(box.x + box.width + 1, print->grey.width) - left,
                 min_int(box.y + box.height + 1, print->grey.height) - top};
}

/* Equation A.1, as the weights of equation 1. Without gradients it gives a right angle. */
static Steering steer(const Facet *facet, Box strip, int width, Arena *arena) {
    Steering steering = {NEW_ZEROED(arena, float, width), NEW_ZEROED(arena, float, width),
                         NEW_ZEROED(arena, float, width)};
    int row = (strip.y - facet->area.y) / facet->block;
    for (int left = 0; left < strip.width; left += facet->block) {
        int column = (strip.x + left - facet->area.x) / facet->block;
        float cos2 = plane_row(facet->field.cos2, row)[column];
        float sin2 = plane_row(facet->field.sin2, row)[column];
        float length = sqrtf(cos2 * cos2 + sin2 * sin2);
        cos2 = length > 0 ? cos2 / length : -1;
        sin2 = length > 0 ? sin2 / length : 0;
        for (int x = left; x < min_int(left + facet->block, width); x++) {
            steering.xx[x] = (1 - cos2) / 2;
            steering.yy[x] = (1 + cos2) / 2;
            steering.xy[x] = sin2;
        }
    }
    return steering;
}

static Box strip_box(const Facet *facet, int y) {
    int block = facet->block, left = facet->area.x;
    int right = left + round_up(facet->area.width, block);
    while (left < right && !print_touches(facet->print, (Box){left, y, block, block}))
        left += block;
    while (left < right && !print_touches(facet->print, (Box){right - block, y, block, block}))
        right -= block;
    Image grey = facet->print->grey;
    return (Box){left, y, min_int(right, grey.width) - left, min_int(block, grey.height - y)};
}

static Strip compute_candidates(const Facet *facet, Box box, Arena *arena) {
    Box wide = {box.x, box.y, round_up(box.width, VECTOR_SPAN), box.height};
    Strip strip = {.box = box, .steering = steer(facet, box, wide.width, arena)};
    Plane grey = plane_from_image(facet->print->grey, box_grown(wide, FACET_MARGIN), arena);
    for (int k = 0; k < facet->count; k++) {
        strip.candidates[k] = image_new(wide.width, wide.height, arena);
        facet_candidate(grey, strip.steering, facet->sizes[k], strip.candidates[k], arena);
        if (facet->chosen.pixels)
            image_paste(facet->candidates[k], strip.candidates[k], box.x, box.y);
    }
    return strip;
}

/* Darker for a smaller L; white is left for the background. */
static uint8_t chosen_shade(const Facet *facet, int k) {
    return (uint8_t)(VALLEY * k / facet->count);
}

/* The lowest criterion wins, and of equals the smallest L. */
static int best_candidate(const Facet *facet, const Strip *strip, Box block, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    GreyBlock grey = facet_block(facet->print->grey, block, arena);
    int x = block.x - strip->box.x, best = 0;
    double lowest = INFINITY;
    for (int k = 0; k < facet->count; k++) {
        double cost =
            facet_criterion(&grey, strip->candidates[k], x, strip->steering.yy[x], facet->rho);
        best = cost < lowest ? k : best;
        lowest = cost < lowest ? cost : lowest;
    }
    arena_release(arena, mark);
    return best;
}

static void select_blocks(const Facet *facet, const Strip *strip, Image map, Arena *arena) {
    for (int x = 0; x < strip->box.width; x += facet->block) {
        Box block = {strip->box.x + x, strip->box.y, min_int(facet->block, strip->box.width - x),
                     strip->box.height};
        int k = facet->count > 1 ? best_candidate(facet, strip, block, arena) : 0;
        for (int y = 0; y < block.height; y++)
            memcpy(image_row(map, block.y + y) + block.x, image_row(strip->candidates[k], y) + x,
                   (size_t)block.width);
        if (facet->chosen.pixels)
            image_paste(facet->chosen,
                        image_filled(block.width, block.height, chosen_shade(facet, k), arena),
                        block.x, block.y);
    }
}

static Facet facet_start(const Enhancement *job, Image map) {
    Facet facet = {.print = job->print, .block = (int)job->values[BLOCK], .rho = job->values[RHO]};
    for (int L = FACET_LEAST_L; L <= FACET_MOST_L; L++)
        if ((int)job->values[SIZES] >> L & 1)
            facet.sizes[facet.count++] = L;
    facet.area = blocks_around(job->print, facet.block);
    facet.field = orientation_measure(plane_from_image(job->print->grey, facet.area, job->arena),
                                      facet.block, job->arena);
    if (job->stages) {
        facet.chosen = image_filled(map.width, map.height, VALLEY, job->arena);
        for (int k = 0; k < facet.count; k++)
            facet.candidates[k] = image_filled(map.width, map.height, VALLEY, job->arena);
    }
    return facet;
}

static void show_stages(const Facet *facet, const Enhancement *job) {
    stages_add(job->stages, "orientation",
               draw_orientation(job->print->grey, job->print->mask,
                                orientation_angles(facet->field, job->arena), facet->block,
                                facet->area, job->arena));
    for (int k = 0; k < facet->count; k++) {
        ridge_map_mask(facet->candidates[k], job->print);
        stages_add(job->stages, arena_printf(job->arena, "candidate-L%d", facet->sizes[k]),
                   facet->candidates[k]);
    }
    ridge_map_mask(facet->chosen, job->print);
    stages_add(job->stages, "chosen-L", facet->chosen);
}

void facet_run_timed(const Enhancement *job, Image map, FacetTimes *times) {
    double start = times ? thread_seconds() : 0, selection = 0;
    Facet facet = facet_start(job, map);
    for (int y = facet.area.y; y < facet.area.y + facet.area.height; y += facet.block) {
        Box box = strip_box(&facet, y);
        if (box.width <= 0)
            continue;
        ArenaMark mark = arena_mark(job->arena);
        Strip strip = compute_candidates(&facet, box, job->arena);
        selection -= times ? thread_seconds() : 0;
        select_blocks(&facet, &strip, map, job->arena);
        selection += times ? thread_seconds() : 0;
        arena_release(job->arena, mark);
    }
    if (times) {
        times->candidates += thread_seconds() - start - selection;
        times->selection += selection;
    }
    if (job->stages)
        show_stages(&facet, job);
}

static void run(const Enhancement *job, Image map) {
    facet_run_timed(job, map, NULL);
}

const Enhancer facet_enhancer = {
    .method = {.name = "facet",
               .version = 1,
               .summary = "Sign of the second derivative across the ridge, its window chosen per "
                          "block by MAP",
               .source = "Tico, Onnia and Kuosmanen, EURASIP Journal on Applied Signal "
                         "Processing, 2002",
               .params = {[SIZES] = {"L", PARAM_SET, "2+3+4+5", FACET_LEAST_L, FACET_MOST_L,
                                     "half-width of each candidate's window, px"},
                          [BLOCK] = {"W", PARAM_WHOLE, "16", 4, 128,
                                     "side of the blocks for orientation and selection, px"},
                          [RHO] = {"rho", PARAM_REAL, "2", 0, 1000,
                                   "weight of the prior for unbroken ridges"}}},
    .run = run,
};
