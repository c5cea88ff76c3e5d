/* Ridges grow from scattered seeds under Gabor filters that follow the pattern, after Cappelli's
 * SFinGe. Minutiae form by themselves where fronts meet and where ridges fan out.
 *
 * Growth runs at half size, and visits each pixel once, in order of distance from the seeds, so a
 * few passes do the work of the usual dozens. */
#include "dataset/synth/finger.h"

#include "core/hash.h"
#include "core/numeric.h"
#include "core/vector.h"
#include "dataset/synth/pattern.h"

enum {
    SHRINK = 2,
    RADIUS = LANES / 2, /* of a filter, in half-size pixels: a row is a vector and one more */
    FILTER_SIDE = 2 * RADIUS + 1,
    MARGIN = RADIUS, /* room for a filter at the edge */
    WIDTH = SKIN_WIDTH / SHRINK + 2 * MARGIN,
    HEIGHT = SKIN_HEIGHT / SHRINK + 2 * MARGIN,
    ANGLES = 36,
    PERIODS = 6,
    SETTLING_PASSES = 3,
    PORE_TRIALS = 2500,
    MOST_CREASES = 8,
    FEWEST_SEEDS = 250, /* and at most twice that; more seeds give more minutiae */
};

static const float SHORTEST_PERIOD = 7.6f, PERIOD_STEP = 0.65f; /* full-size pixels */

/* Of a filter on its own wave. Above 1, ridges sustain themselves. */
static const float GAIN = 2.0f;

typedef struct {
    float weights[FILTER_SIDE][FILTER_SIDE];
} Filter;

typedef struct {
    Plane wave;
    Filter *bank;
    uint8_t *filter_of; /* for each pixel, an index into the bank */
} Growth;

/* With no response to a constant. */
static Filter gabor_filter(float angle, float period) {
    const float sigma = 0.45f * period;
    float across_x = -quick_sin(angle), across_y = quick_cos(angle);
    float profile[FILTER_SIDE], waves[FILTER_SIDE][FILTER_SIDE], total = 0, mean = 0;
    for (int i = 0; i < FILTER_SIDE; i++)
        profile[i] = expf(-(float)((i - RADIUS) * (i - RADIUS)) / (2 * sigma * sigma));
    for (int y = 0; y < FILTER_SIDE; y++)
        for (int x = 0; x < FILTER_SIDE; x++) {
            float across = across_x * (float)(x - RADIUS) + across_y * (float)(y - RADIUS);
            waves[y][x] = quick_cos(2 * PI * across / period);
            total += profile[x] * profile[y];
            mean += profile[x] * profile[y] * waves[y][x];
        }
    Filter filter = {0};
    for (int y = 0; y < FILTER_SIDE; y++)
        for (int x = 0; x < FILTER_SIDE; x++)
            filter.weights[y][x] =
                2 * profile[x] * profile[y] * (waves[y][x] - mean / total) / total;
    return filter;
}

static Filter *filter_bank(Arena *arena) {
    Filter *bank = NEW(arena, Filter, ANGLES * PERIODS);
    for (int period = 0; period < PERIODS; period++)
        for (int angle = 0; angle < ANGLES; angle++)
            bank[period * ANGLES + angle] =
                gabor_filter(PI * (float)angle / ANGLES,
                             (SHORTEST_PERIOD + PERIOD_STEP * (float)period) / SHRINK);
    return bank;
}

/* The pattern, disturbed so that no two fingers of a class run quite alike. */
static uint8_t *choose_filters(const Pattern *pattern, Random *random, Arena *arena) {
    const float sway_radians = 0.05f, period_spread = 0.05f;
    enum { SWAY_GRAIN = 28, SPREAD_GRAIN = 16 }; /* half-size pixels */
    Plane sway = noise_plane(WIDTH, HEIGHT, SWAY_GRAIN, random, arena);
    Plane spread = noise_plane(WIDTH, HEIGHT, SPREAD_GRAIN, random, arena);
    uint8_t *filter_of = NEW(arena, uint8_t, WIDTH * HEIGHT);
    for (int y = 0, i = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++, i++) {
            Spot spot = {SHRINK * ((float)x - WIDTH / 2.0f), SHRINK * ((float)y - HEIGHT / 2.0f)};
            float angle = pattern_angle(pattern, spot) + sway_radians * sway.values[i];
            float period = pattern_period(pattern, spot) * (1 + period_spread * spread.values[i]);
            int turn = ((int)nearest(angle * (ANGLES / PI)) % ANGLES + ANGLES) % ANGLES;
            int size = (int)nearest((period - SHORTEST_PERIOD) / PERIOD_STEP);
            filter_of[i] = (uint8_t)(clamp_int(size, 0, PERIODS - 1) * ANGLES + turn);
        }
    return filter_of;
}

static float response(const Growth *growth, int pixel) {
    const Filter *filter = &growth->bank[growth->filter_of[pixel]];
    const float *corner = growth->wave.values + pixel - RADIUS * WIDTH - RADIUS;
    Floats sum = {0};
    float last_column = 0;
    for (int y = 0; y < FILTER_SIDE; y++) {
        sum += floats_at(filter->weights[y]) * floats_at(corner + y * WIDTH);
        last_column += filter->weights[y][LANES] * corner[y * WIDTH + LANES];
    }
    return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7])) +
           last_column;
}

static bool is_inside(int pixel) {
    int x = pixel % WIDTH, y = pixel / WIDTH;
    return x >= MARGIN && x < WIDTH - MARGIN && y >= MARGIN && y < HEIGHT - MARGIN;
}

static void join(int pixel, int *order, int *count, bool *closed) {
    if (!closed[pixel])
        order[(*count)++] = pixel;
    closed[pixel] = true;
}

/* Every pixel inside the margin, seeds first and then outwards from them. */
static int *spreading_order(int seeds, Random *random, Arena *arena, int *count) {
    static const int STEPS[] = {1, -1, WIDTH, -WIDTH};
    int *order = NEW(arena, int, WIDTH *HEIGHT);
    bool *closed = NEW(arena, bool, WIDTH *HEIGHT);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
        closed[pixel] = !is_inside(pixel);
    *count = 0;
    while (*count < seeds)
        for (int i = 0; i < COUNT_OF(STEPS); i++)
            join(random_below(random, WIDTH * HEIGHT), order, count, closed);
    for (int next = 0; next < *count; next++)
        for (int i = 0; i < COUNT_OF(STEPS); i++)
            join(order[next] + STEPS[i], order, count, closed);
    return order;
}

static float saturate(float value) {
    return value / sqrtf(1 + value * value);
}

static void grow(const Growth *growth, Random *random, Arena *arena) {
    const float front_gain = 3 * GAIN; /* half of a filter at the front lies on bare skin */
    int seeds = FEWEST_SEEDS + random_below(random, FEWEST_SEEDS), count;
    const int *order = spreading_order(seeds, random, arena, &count);
    float *wave = growth->wave.values;
    for (int i = 0; i < count; i++)
        wave[order[i]] =
            i < seeds ? (i % 2 ? 1.0f : -1.0f) : saturate(front_gain * response(growth, order[i]));
    for (int pass = 0; pass < SETTLING_PASSES; pass++)
        for (int i = 0; i < count; i++)
            wave[order[i]] = saturate(GAIN * response(growth, order[i]));
}

/* One more filtering leaves a plain wave, which can be enlarged without steps. */
static void enlarge(const Growth *growth, Plane relief, Arena *arena) {
    const float loss = 1.6f; /* of height, in enlarging and smoothing */
    Plane small = plane_new(SKIN_WIDTH / SHRINK, SKIN_HEIGHT / SHRINK, arena);
    for (int y = 0; y < small.height; y++)
        for (int x = 0; x < small.width; x++)
            plane_row(small, y)[x] = loss * response(growth, (y + MARGIN) * WIDTH + x + MARGIN);
    plane_blur(relief, plane_enlarge(small, SHRINK, SKIN_WIDTH, SKIN_HEIGHT, arena), 0.7f, arena);
}

static void add_marks(const SynthFinger *finger, Random *random) {
    const float crest = 0.85f; /* pores open on the crests of ridges */
    for (int i = 0; i < PORE_TRIALS; i++) {
        int x = random_below(random, SKIN_WIDTH), y = random_below(random, SKIN_HEIGHT);
        if (plane_row(finger->relief, y)[x] > crest)
            add_pit(finger->marks, (float)x, (float)y, random_between(random, 1.2f, 2), 1.2f);
    }
    for (int creases = (int)(MOST_CREASES * finger->wear * finger->wear); creases > 0; creases--)
        add_groove(finger->marks, 0.5f, random);
}

const SynthFinger *synth_finger(uint64_t seed, int finger, Arena *arena) {
    SynthFinger *made = NEW(arena, SynthFinger, 1);
    made->seed = hash_number(hash_number(0, seed), (uint64_t)finger);
    Random random = {made->seed};
    made->relief = plane_new(SKIN_WIDTH, SKIN_HEIGHT, arena);
    made->marks = plane_zeroed(SKIN_WIDTH, SKIN_HEIGHT, arena);
    made->half_width = random_between(&random, 112, 132);
    made->half_height = random_between(&random, 150, 175);
    made->wear = random_between(&random, 0, 1);

    ArenaMark mark = arena_mark(arena);
    Pattern pattern = pattern_choose(finger, &random);
    Growth growth = {plane_zeroed(WIDTH, HEIGHT, arena), filter_bank(arena),
                     choose_filters(&pattern, &random, arena)};
    grow(&growth, &random, arena);
    enlarge(&growth, made->relief, arena);
    arena_release(arena, mark);
    add_marks(made, &random);
    return made;
}
