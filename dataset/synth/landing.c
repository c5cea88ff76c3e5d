#include "dataset/synth/landing.h"

#include "core/numeric.h"
#include "dataset/synth/pattern.h"

#include <string.h>

/* Pixels between the points at which smooth fields are worked out. */
enum { CELL = 8 };

/* Lengths are pixels, and angles radians. */
typedef struct {
    Spot shift;
    float turn;
    Spot drag;   /* of the rim, while the middle sticks to the sensor */
    float twist; /* likewise */
    Spot roll;   /* from the middle of the pad to the middle of the contact */
    float size;  /* of the contact, as a share of the finger's usual one */
} Placement;

/* The most of each, either way; the size is the smallest. */
static const Placement EXTREME = {.shift = {22, 22},
                                  .turn = 0.26f,
                                  .drag = {7, 9},
                                  .twist = 0.06f,
                                  .roll = {28, 32},
                                  .size = 0.85f};
static const float LARGEST_SIZE = 1.05f;

static Spot random_spot(Random *random, Spot most) {
    float x = random_between(random, -most.x, most.x);
    return (Spot){x, random_between(random, -most.y, most.y)};
}

static Placement choose_placement(Random *random) {
    Placement placement;
    placement.shift = random_spot(random, EXTREME.shift);
    placement.turn = random_between(random, -EXTREME.turn, EXTREME.turn);
    placement.drag = random_spot(random, EXTREME.drag);
    placement.twist = random_between(random, -EXTREME.twist, EXTREME.twist);
    placement.roll = random_spot(random, EXTREME.roll);
    placement.size = random_between(random, EXTREME.size, LARGEST_SIZE);
    return placement;
}

static Spot turned(Spot spot, float angle) {
    float cosine = quick_cos(angle), sine = quick_sin(angle);
    return (Spot){cosine * spot.x - sine * spot.y, sine * spot.x + cosine * spot.y};
}

/* After Cappelli, Maio and Maltoni (2001): the middle sticks, and the skin around it stretches. */
static Spot skin_under(const Placement *placement, Spot pixel) {
    const float sticks = 30, slides = 170; /* distances from the middle */
    Spot spot = {pixel.x - placement->shift.x, pixel.y - placement->shift.y};
    float give = ramp(hypotf(spot.x, spot.y), sticks, slides);
    give = give * give * (3 - 2 * give);
    spot = turned(spot, placement->turn + give * placement->twist);
    return (Spot){spot.x + give * placement->drag.x, spot.y + give * placement->drag.y};
}

/* An egg with its narrow end at the tip. */
static float contact_at(const SynthFinger *finger, const Placement *placement, Spot skin) {
    const float taper = 0.12f, squareness = 0.45f;
    float y = (skin.y - placement->roll.y) / (placement->size * finger->half_height);
    float x = (skin.x - placement->roll.x) / (placement->size * finger->half_width);
    x /= 1 + taper * y;
    return 1 - x * x - y * y + squareness * min_float(x * x, 1) * min_float(y * y, 1);
}

/* Fields are worked out one cell beyond the image, so that they keep their slope up to its edge. */
static Plane per_pixel(Plane cells, Arena *arena) {
    Plane wide =
        plane_enlarge(cells, CELL, SENSOR_WIDTH + 2 * CELL, SENSOR_HEIGHT + 2 * CELL, arena);
    Plane field = {SENSOR_WIDTH, SENSOR_HEIGHT, wide.values};
    for (int y = 0; y < SENSOR_HEIGHT; y++)
        memcpy(plane_row(field, y), plane_row(wide, y + CELL) + CELL, sizeof(float) * SENSOR_WIDTH);
    return field;
}

Landing landing_choose(const SynthFinger *finger, Random *random, Arena *arena) {
    const float wobble = 1.2f, ragged = 0.035f;  /* pixels; and the contact's unit */
    enum { WOBBLE_GRAIN = 8, RAGGED_GRAIN = 3 }; /* cells */
    Placement placement = choose_placement(random);
    Plane x =
        noise_plane(SENSOR_WIDTH / CELL + 2, SENSOR_HEIGHT / CELL + 2, WOBBLE_GRAIN, random, arena);
    Plane y = noise_plane(x.width, x.height, WOBBLE_GRAIN, random, arena);
    Plane contact = noise_plane(x.width, x.height, RAGGED_GRAIN, random, arena);
    for (int row = 0, i = 0; row < x.height; row++)
        for (int column = 0; column < x.width; column++, i++) {
            Spot skin =
                skin_under(&placement, (Spot){CELL * ((float)column - 0.5f) - SENSOR_WIDTH / 2.0f,
                                              CELL * ((float)row - 0.5f) - SENSOR_HEIGHT / 2.0f});
            x.values[i] = skin.x + wobble * x.values[i] + SKIN_WIDTH / 2.0f;
            y.values[i] = skin.y + wobble * y.values[i] + SKIN_HEIGHT / 2.0f;
            contact.values[i] = contact_at(finger, &placement, skin) + ragged * contact.values[i];
        }
    return (Landing){per_pixel(x, arena), per_pixel(y, arena), per_pixel(contact, arena)};
}

Plane landing_apply(Landing landing, Plane skin, Arena *arena) {
    Plane out = plane_zeroed(SENSOR_WIDTH, SENSOR_HEIGHT, arena);
    for (int i = 0; i < SENSOR_AREA; i++) {
        if (landing.contact.values[i] <= 0)
            continue;
        float x = clamp_float(landing.x.values[i], 0, SKIN_WIDTH - 2);
        float y = clamp_float(landing.y.values[i], 0, SKIN_HEIGHT - 2);
        const float *top = plane_row(skin, (int)y) + (int)x, *bottom = top + SKIN_WIDTH;
        float right = x - (float)(int)x, down = y - (float)(int)y;
        float upper = top[0] + right * (top[1] - top[0]);
        out.values[i] = upper + down * (bottom[0] + right * (bottom[1] - bottom[0]) - upper);
    }
    return out;
}
