/* The ridge period of an image whose resolution is unknown.
 *
 * The image is halved again and again, so that at some level its ridges are 5 to 10 px apart. At
 * each level a grid of small squares votes, each for the period of its strongest wave, with a
 * weight that grows with that wave's amplitude and its share of the square's variance. Noise,
 * pores, creases and edges spread their energy or put it at the lowest frequencies, so they weigh
 * next to nothing. The answer is the weighted median of a finer grid at the level that suits best.
 */
#include "core/numeric.h"
#include "image/scale.h"
#include "image/wave.h"

#include <stdlib.h>

enum {
    MOST_LEVELS = 4,
    SCOUT_SQUARES = 20,   /* at each level, to choose one */
    MEASURE_SQUARES = 64, /* at that level */
    LEAST_STEP = 8,       /* px between squares */
    FLAT_RANGE = 6,       /* grey levels: a square that spans no more is background */
};

static const float LONGEST_WAVE = 14;  /* px: longer waves in a square are shading and edges */
static const float LONGEST_MEDIAN = 9; /* px: past this, the next level measures better */
static const float NOISE_SHARE =
    0.25f; /* of a square's variance: what its best wave gets by chance */
static const float LEAST_CLARITY = 0.3f; /* summed over the squares of a print */

typedef struct {
    float period, weight;
} Vote;

typedef struct {
    float period;   /* px at the level; 0 without votes */
    float strength; /* the mean weight of the squares that are not background */
    float clarity;
} Poll;

KERNEL(halve_rows, (uint8_t *restrict out, const uint8_t *upper, const uint8_t *lower, int count),
       (out, upper, lower, count)) {
    for (int x = 0; x < count; x++)
        out[x] =
            (uint8_t)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4);
}

static Image halve(Image image, Arena *arena) {
    Image half = image_new(image.width / 2, image.height / 2, arena);
    for (int y = 0; y < half.height; y++)
        halve_rows(image_row(half, y), image_row(image, 2 * y), image_row(image, 2 * y + 1),
                   half.width);
    return half;
}

/* Judged by the middle, where the window looks. */
static bool is_flat(Image image, int left, int top) {
    uint8_t low = 255, high = 0;
    for (int y = top + WAVE_SIDE / 4; y < top + 3 * WAVE_SIDE / 4; y++) {
        const uint8_t *row = image_row(image, y) + left + WAVE_SIDE / 4;
        for (int x = 0; x < WAVE_SIDE / 2; x++) {
            low = row[x] < low ? row[x] : low;
            high = row[x] > high ? row[x] : high;
        }
    }
    return high - low <= FLAT_RANGE;
}

typedef struct {
    int x, y;
} Corner;

/* Corners of about `count` evenly spread squares, without the flat ones. Gives their number. */
static int lay_grid(Image image, int count, Arena *arena, Corner **corners) {
    int width = image.width - WAVE_SIDE + 1, height = image.height - WAVE_SIDE + 1, found = 0;
    float step = max_float(sqrtf((float)(width * height) / (float)count), LEAST_STEP);
    int columns = max_int((int)nearest((float)width / step), 1);
    int rows = max_int((int)nearest((float)height / step), 1);
    *corners = NEW(arena, Corner, columns * rows);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            Corner corner = {(2 * column + 1) * width / (2 * columns),
                             (2 * row + 1) * height / (2 * rows)};
            if (!is_flat(image, corner.x, corner.y))
                (*corners)[found++] = corner;
        }
    return found;
}

/* A small print on a large plain background gets a finer grid. */
static int place_squares(Image image, int count, Arena *arena, Corner **corners) {
    int found = lay_grid(image, count, arena, corners);
    return 2 * found > count ? found
                             : lay_grid(image, count * count / max_int(found, 1), arena, corners);
}

static int by_period(const void *a, const void *b) {
    float first = ((const Vote *)a)->period, second = ((const Vote *)b)->period;
    return (first > second) - (first < second);
}

static float weighted_median(Vote *votes, int count, float total) {
    qsort(votes, (size_t)count, sizeof *votes, by_period);
    float below = 0;
    for (int i = 0; i < count; i++)
        if ((below += votes[i].weight) >= total / 2)
            return votes[i].period;
    return 0;
}

static Poll poll_level(Image level, int squares, const WaveBasis *basis, Arena *arena) {
    Corner *corners;
    int count = place_squares(level, squares, arena, &corners), voters = 0;
    Vote *votes = NEW(arena, Vote, count);
    float total = 0, clarity = 0;
    for (int i = 0; i < count; i++) {
        Wave wave = wave_strongest(level, corners[i].x, corners[i].y, basis);
        if (wave.share <= NOISE_SHARE || wave.period > LONGEST_WAVE)
            continue;
        votes[voters] = (Vote){wave.period, (wave.share - NOISE_SHARE) * wave.amplitude};
        total += votes[voters++].weight;
        clarity += wave.share - NOISE_SHARE;
    }
    return (Poll){weighted_median(votes, voters, total), total / (float)max_int(count, 1), clarity};
}

static int build_levels(Image image, Arena *arena, Image levels[MOST_LEVELS]) {
    int count = 0;
    for (; count < MOST_LEVELS && min_int(image.width, image.height) >> count >= WAVE_SIDE; count++)
        levels[count] = count ? halve(levels[count - 1], arena) : image;
    return count;
}

/* In the image's own pixels. */
static float rough_period(const Image *levels, int count, const WaveBasis *basis, Arena *arena) {
    float period = 0, strength = 0;
    for (int level = 0; level < count; level++) {
        Poll poll = poll_level(levels[level], SCOUT_SQUARES, basis, arena);
        if (poll.strength > strength)
            period = ldexpf(poll.period, level), strength = poll.strength;
    }
    return period;
}

static float measure(Image image, Arena *arena) {
    Image levels[MOST_LEVELS];
    int count = build_levels(image, arena, levels), level = 0;
    if (!count)
        return 0;
    WaveBasis basis;
    wave_basis_fill(&basis);
    float rough = rough_period(levels, count, &basis, arena);
    while (level + 1 < count && rough > ldexpf(LONGEST_MEDIAN, level))
        level++;
    Poll poll = poll_level(levels[level], MEASURE_SQUARES, &basis, arena);
    return poll.clarity >= LEAST_CLARITY ? ldexpf(poll.period, level) : 0;
}

float ridge_period_measure(Image image, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    float period = measure(image, arena);
    arena_release(arena, mark);
    return period;
}
