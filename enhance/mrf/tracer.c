/* All the traces of a window advance together, a step at a time. They are independent, so the
 * processor overlaps their steps, and a trace's end costs no mispredicted branch. */
#include "enhance/mrf/tracer.h"

#include "core/numeric.h"
#include "core/random.h"

#include <string.h>

/* Headings are eighths of a turn. Tables "from the left" hold heading h - 1 at index h, so that the
 * three choices ahead of heading h are at h, h + 1 and h + 2. */
enum { HEADINGS = 8, DIRECTIONS = 4, FROM_THE_LEFT = HEADINGS + 2, SHADES = 256 };

static const int STEP_X[HEADINGS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int STEP_Y[HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};

/* One pixel of the window, or of the frame of one pixel around it. */
typedef struct {
    uint32_t weight, visits;
} Site;

typedef struct {
    uint8_t direction;
    bool open; /* a trace that steps here goes on */
} Rule;

/* One half of a two-way trace. */
typedef struct {
    uint16_t site, heading;
} Walker;

typedef struct {
    const Terrain *terrain;
    Tracing tracing;
    Random random;
    uint32_t weights[SHADES];
    int stride, offsets[FROM_THE_LEFT];
    uint32_t allowed[DIRECTIONS][FROM_THE_LEFT]; /* all bits or none */
    Site *sites;
    Rule *rules;
    uint16_t *starts;
    Walker *walkers;
} Tracer;

static void tabulate(Tracer *tracer) {
    const double heaviest = 0x1p30; /* three fit in 32 bits; up to beta = 4, none rounds to 0 */
    for (int shade = MEAN_SHADE - SHADE_REACH; shade <= MEAN_SHADE + SHADE_REACH; shade++) {
        double above_darkest = (double)(shade - MEAN_SHADE + SHADE_REACH) / SHADES_PER_DEVIATION;
        tracer->weights[shade] = (uint32_t)(heaviest * exp(-tracer->tracing.beta * above_darkest));
    }
    for (int i = 0; i < FROM_THE_LEFT; i++) {
        int heading = (i + HEADINGS - 1) % HEADINGS;
        tracer->offsets[i] = STEP_Y[heading] * tracer->stride + STEP_X[heading];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            bool across = heading % DIRECTIONS == (direction + 2) % DIRECTIONS;
            tracer->allowed[direction][i] = tracer->tracing.directed && across ? 0 : UINT32_MAX;
        }
    }
}

/* The lightest shade that passes; -1 if the window is off the print. */
static int passing_shade(const Tracer *tracer, Box window) {
    int histogram[SHADES] = {0}, total = 0, shade = -1;
    for (int y = window.y; y < window.y + window.height; y++) {
        const uint8_t *shades = image_row(tracer->terrain->shade, y);
        const uint8_t *mask = image_row(tracer->terrain->mask, y);
        for (int x = window.x; x < window.x + window.width; x++) {
            histogram[shades[x]] += mask[x] != 0;
            total += mask[x] != 0;
        }
    }
    for (int count = 0; count < tracer->tracing.pass * total;)
        count += histogram[++shade];
    return shade;
}

/* Fills the sites and rules, lists the potential starts, and gives their number. */
static int load_window(Tracer *tracer, Box window, int passing, Arena *arena) {
    Image framed = image_crop(tracer->terrain->shade, box_grown(window, 1), arena);
    for (int y = 0; y < framed.height; y++)
        for (int x = 0; x < framed.width; x++)
            tracer->sites[y * tracer->stride + x] =
                (Site){tracer->weights[image_row(framed, y)[x]], 0};
    memset(tracer->rules, 0, sizeof(Rule) * (size_t)(tracer->stride * tracer->stride));
    int count = 0;
    for (int y = 0; y < window.height; y++) {
        const uint8_t *shades = image_row(framed, y + 1) + 1;
        const uint8_t *directions = image_row(tracer->terrain->direction, window.y + y) + window.x;
        const uint8_t *mask = image_row(tracer->terrain->mask, window.y + y) + window.x;
        for (int x = 0, site = (y + 1) * tracer->stride + 1; x < window.width; x++, site++) {
            tracer->rules[site] = (Rule){directions[x], (mask[x] != 0) & (shades[x] <= passing)};
            tracer->starts[count] = (uint16_t)site;
            count += (mask[x] != 0) & (shades[x] < MEAN_SHADE);
        }
    }
    return count;
}

/* Draws `count` starts by their weights, at even spacing from one random offset: each start is
 * expected as often as under independent draws, with less scatter. */
static void launch(Tracer *tracer, int count) {
    uint64_t total = 0, reached = 0;
    for (int i = 0; i < count; i++)
        total += tracer->sites[tracer->starts[i]].weight;
    if (total == 0)
        return;
    uint64_t next = random_bits(&tracer->random) % total;
    Walker *walker = tracer->walkers;
    for (int i = 0; i < count; i++) {
        uint16_t site = tracer->starts[i];
        reached += (uint64_t)count * tracer->sites[site].weight;
        for (; next < reached; next += total) {
            int heading = tracer->tracing.directed ? tracer->rules[site].direction
                                                   : random_below(&tracer->random, DIRECTIONS);
            tracer->sites[site].visits++;
            *walker++ = (Walker){site, (uint16_t)heading};
            *walker++ = (Walker){site, (uint16_t)(heading + DIRECTIONS)};
        }
    }
}

/* Moves each walker one step, and gives the number that go on. */
static int advance(Tracer *tracer, int count) {
    /* Knuth's linear congruential generator: its high half is good enough, at a third of the cost.
     */
    const uint64_t multiplier = 6364136223846793005U, increment = 1442695040888963407U;
    uint64_t state = random_bits(&tracer->random);
    Site *restrict sites = tracer->sites;
    Walker *going = tracer->walkers;
    const Rule *rules = tracer->rules;
    for (const Walker *walker = going, *end = walker + count; walker < end; walker++) {
        size_t choice = walker->heading;
        const Site *here = sites + walker->site;
        const int *offsets = tracer->offsets + choice;
        const uint32_t *allowed = tracer->allowed[rules[walker->site].direction] + choice;
        uint32_t left = here[offsets[0]].weight & allowed[0];
        uint32_t not_right = left + (here[offsets[1]].weight & allowed[1]);
        uint32_t all = not_right + (here[offsets[2]].weight & allowed[2]);
        state = state * multiplier + increment;
        uint32_t draw = (uint32_t)((state >> 32) * all >> 32);
        choice += (size_t)(draw >= left) + (draw >= not_right);
        int site = walker->site + tracer->offsets[choice];
        bool open = rules[site].open;
        sites[site].visits += open;
        *going = (Walker){(uint16_t)site, (uint16_t)((choice + HEADINGS - 1) % HEADINGS)};
        going += open;
    }
    return (int)(going - tracer->walkers);
}

static void trace_window(Tracer *tracer, Box window, Plane visits, Arena *arena) {
    int passing = passing_shade(tracer, window);
    if (passing < 0)
        return;
    int starts = load_window(tracer, window, passing, arena);
    launch(tracer, starts);
    for (int step = 0, walking = 2 * starts; walking > 0 && step < tracer->tracing.window; step++)
        walking = advance(tracer, walking);
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x++)
            plane_row(visits, window.y + y)[window.x + x] =
                (float)tracer->sites[(y + 1) * tracer->stride + x + 1].visits;
}

Plane tracer_accumulate(const Terrain *terrain, Tracing tracing, Arena *arena) {
    Plane visits = plane_zeroed(terrain->shade.width, terrain->shade.height, arena);
    int side = tracing.window, area = (side + 2) * (side + 2);
    Tracer tracer = {.terrain = terrain,
                     .tracing = tracing,
                     .random = {tracing.seed},
                     .stride = side + 2,
                     .sites = NEW(arena, Site, area),
                     .rules = NEW(arena, Rule, area),
                     .starts = NEW(arena, uint16_t, area),
                     .walkers = NEW(arena, Walker, 2 * area)};
    tabulate(&tracer);
    for (int y = 0; y < visits.height; y += side)
        for (int x = 0; x < visits.width; x += side) {
            ArenaMark mark = arena_mark(arena);
            Box window = {x, y, min_int(side, visits.width - x), min_int(side, visits.height - y)};
            trace_window(&tracer, window, visits, arena);
            arena_release(arena, mark);
        }
    return visits;
}
