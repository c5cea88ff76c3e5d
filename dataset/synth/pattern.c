/* The zero-pole model of Sherlock and Monro (1993): the angle turns by half a turn round each core,
 * and back round each delta. Far from them that model is level, so a dome is added for the tip. */
#include "dataset/synth/pattern.h"

#include "core/numeric.h"

static Spot spot_within(Random *random, float left, float right, float top, float bottom) {
    float x = random_between(random, left, right);
    return (Spot){x, random_between(random, top, bottom)};
}

static Spot spot_from(Spot origin, Spot offset, float side) {
    return (Spot){origin.x + side * offset.x, origin.y + offset.y};
}

/* `side` is 1 for a delta on the right, and -1 for one on the left. */
static void add_loop(Pattern *pattern, Spot core, float side, Random *random) {
    Spot delta = spot_from(core, spot_within(random, 45, 105, 75, 135), side);
    pattern->cores[pattern->core_count] = core;
    pattern->deltas[pattern->core_count++] = delta;
    pattern->base = delta.y + 30;
}

static void add_whorl(Pattern *pattern, Spot middle, Random *random) {
    Spot half_gap = spot_within(random, -14, 14, 8, 34);
    add_loop(pattern, (Spot){middle.x - half_gap.x, middle.y - half_gap.y}, 1, random);
    add_loop(pattern, spot_from(middle, half_gap, 1), -1, random);
    pattern->deltas[0].x += 25;
    pattern->deltas[1].x -= 25;
    pattern->deltas[0].y += 2 * half_gap.y;
}

static void add_arch(Pattern *pattern, Spot middle, Random *random) {
    pattern->hump = middle;
    pattern->hump_slope = random_between(random, 0.5f, 1.1f);
    pattern->hump_width = random_between(random, 35, 60);
    pattern->base = middle.y + random_between(random, 90, 130);
}

Pattern pattern_choose(int finger, Random *random) {
    enum { LEFT_LOOP, WHORL, RIGHT_LOOP, ARCH };
    static const int CLASSES[] = {LEFT_LOOP, WHORL, RIGHT_LOOP, ARCH, WHORL, LEFT_LOOP, RIGHT_LOOP};
    int class = CLASSES[finger % COUNT_OF(CLASSES)];
    Pattern pattern = {.hump_width = 1};
    pattern.dome_radius = random_between(random, 220, 380);
    pattern.period = random_between(random, 8.3f, 9.7f);
    Spot middle = spot_within(random, -15, 15, -40, 0);
    if (class == WHORL)
        add_whorl(&pattern, middle, random);
    else if (class == ARCH)
        add_arch(&pattern, middle, random);
    else
        add_loop(&pattern, middle, class == LEFT_LOOP ? 1 : -1, random);
    return pattern;
}

static float bearing(Spot from, Spot to) {
    return quick_atan2(to.y - from.y, to.x - from.x);
}

/* The slope of a bell curve, which fades towards the tip. */
static float hump_slope(const Pattern *pattern, Spot spot) {
    float above = max_float(pattern->hump.y - spot.y, 0);
    float across = (spot.x - pattern->hump.x) / (pattern->hump_width + 0.5f * above);
    return pattern->hump_slope * 2 * across / (1 + across * across) / (1 + above / 150);
}

/* The model's ridges fan out from a loop's core; real ones leave it side by side. */
static float hairpin_turn(Spot core, Spot delta, Spot spot) {
    const float most_radians = 0.55f, reach = 110;
    float tail = -bearing(delta, core);
    float x = (spot.x - core.x) / reach, y = (spot.y - core.y) / reach;
    return -most_radians * quick_sin(bearing(core, spot) - tail) / (1 + x * x + y * y);
}

float pattern_angle(const Pattern *pattern, Spot spot) {
    const float rise = 170; /* from level ridges to the full dome */
    float slope = spot.x / pattern->dome_radius + hump_slope(pattern, spot);
    float angle = quick_atan2(slope * ramp(pattern->base - spot.y, 0, rise), 1);
    for (int i = 0; i < pattern->core_count; i++)
        angle += (bearing(pattern->cores[i], spot) - bearing(pattern->deltas[i], spot)) / 2;
    if (pattern->core_count == 1)
        angle += hairpin_turn(pattern->cores[0], pattern->deltas[0], spot);
    return angle;
}

/* Ridges are finer at the tip and coarser towards the joint. */
float pattern_period(const Pattern *pattern, Spot spot) {
    return pattern->period * (1 - 0.06f * ramp(-spot.y, 60, 180) + 0.12f * ramp(spot.y, 60, 170));
}
