/* One touch of a synthetic finger on a sensor: where the skin lands, how hard each part of it
 * presses, and what the sensor makes of that. */
#include "core/hash.h"
#include "core/numeric.h"
#include "dataset/synth/finger.h"
#include "dataset/synth/pattern.h"

#include <string.h>

enum { WIDTH = 288, HEIGHT = 352, AREA = WIDTH * HEIGHT };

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

typedef struct {
    float moisture; /* -1 is dry, with thin and broken ridges; 1 is wet, with merged ones */
    float damage;   /* from 0 to 1 */
} Condition;

/* For each pixel: the point of the skin that lands on it, and a value that is 1 in the middle of
 * the contact and falls through 0 at its edge. */
typedef struct {
    Plane x, y, contact;
} Landing;

static Spot random_spot(Random *random, float most_x, float most_y) {
    float x = random_between(random, -most_x, most_x);
    return (Spot){x, random_between(random, -most_y, most_y)};
}

static Placement choose_placement(Random *random) {
    Placement placement;
    placement.shift = random_spot(random, 22, 22);
    placement.turn = random_between(random, -0.26f, 0.26f);
    placement.drag = random_spot(random, 7, 9);
    placement.twist = random_between(random, -0.06f, 0.06f);
    placement.roll = random_spot(random, 28, 32);
    placement.size = random_between(random, 0.85f, 1.05f);
    return placement;
}

static Condition choose_condition(const SynthFinger *finger, Random *random) {
    Condition condition;
    condition.moisture = random_between(random, -1, 1);
    condition.damage = 0.35f * finger->wear + random_between(random, 0, 0.65f);
    return condition;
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
    float y = (skin.y - placement->roll.y) / (placement->size * finger->half_height);
    float x = (skin.x - placement->roll.x) / (placement->size * finger->half_width);
    x /= 1 + 0.12f * y;
    return 1 - x * x - y * y + 0.45f * min_float(x * x, 1) * min_float(y * y, 1);
}

/* Fields are worked out one cell beyond the image, so that they keep their slope up to its edge. */
static Plane per_pixel(Plane cells, Arena *arena) {
    Plane wide = plane_enlarge(cells, CELL, WIDTH + 2 * CELL, HEIGHT + 2 * CELL, arena);
    Plane field = {WIDTH, HEIGHT, wide.values};
    for (int y = 0; y < HEIGHT; y++)
        memcpy(plane_row(field, y), plane_row(wide, y + CELL) + CELL, sizeof(float) * WIDTH);
    return field;
}

static Landing land(const SynthFinger *finger, Random *random, Arena *arena) {
    const float wobble = 1.2f, ragged = 0.035f; /* pixels; and the contact's unit */
    Placement placement = choose_placement(random);
    Plane x = noise_plane(WIDTH / CELL + 2, HEIGHT / CELL + 2, 8, random, arena);
    Plane y = noise_plane(x.width, x.height, 8, random, arena);
    Plane contact = noise_plane(x.width, x.height, 3, random, arena);
    for (int row = 0, i = 0; row < x.height; row++)
        for (int column = 0; column < x.width; column++, i++) {
            Spot skin = skin_under(&placement, (Spot){CELL * ((float)column - 0.5f) - WIDTH / 2.0f,
                                                      CELL * ((float)row - 0.5f) - HEIGHT / 2.0f});
            x.values[i] = skin.x + wobble * x.values[i] + SKIN_WIDTH / 2.0f;
            y.values[i] = skin.y + wobble * y.values[i] + SKIN_HEIGHT / 2.0f;
            contact.values[i] = contact_at(finger, &placement, skin) + ragged * contact.values[i];
        }
    return (Landing){per_pixel(x, arena), per_pixel(y, arena), per_pixel(contact, arena)};
}

/* A plane of the skin as it lands on the sensor. */
static Plane landed(Plane skin, Landing landing, Arena *arena) {
    Plane out = plane_zeroed(WIDTH, HEIGHT, arena);
    for (int i = 0; i < AREA; i++) {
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

static Image true_ridges(Plane relief, Arena *arena) {
    Image ridges = image_new(WIDTH, HEIGHT, arena);
    for (int i = 0; i < AREA; i++)
        ridges.pixels[i] = relief.values[i] > 0 ? RIDGE : VALLEY;
    return ridges;
}

/* How much skin touches each pixel, from 0 to 1. Pressure moves the height above which skin
 * touches; patches that are too dry or too wet lose their ridges to speckle. */
static Plane touch(Plane relief, Plane marks, Plane contact, Condition condition, Random *random,
                   Arena *arena) {
    Plane pressure = noise_plane(WIDTH, HEIGHT, 48, random, arena);
    Plane patches = noise_plane(WIDTH, HEIGHT, 32, random, arena);
    Plane flakes = noise_plane(WIDTH, HEIGHT, 5, random, arena);
    Plane ink = noise_plane(WIDTH, HEIGHT, 2, random, arena);
    for (int i = 0; i < AREA; i++) {
        float rim = 1 - ramp(contact.values[i], 0, 0.3f);
        float poor = ramp(patches.values[i] + 2.2f * condition.damage, 1.0f, 2.8f);
        float lift = 0.42f * condition.moisture * (1 + 0.6f * poor) + 0.16f * pressure.values[i] -
                     0.7f * rim * rim;
        float rough = 0.14f + 0.22f * condition.damage + 0.2f * poor;
        float height = relief.values[i] * (1 - 0.7f * poor) - marks.values[i] + lift +
                       rough * (ink.values[i] + 0.8f * flakes.values[i]);
        ink.values[i] = ramp(height, -0.6f, 0.7f) * ramp(contact.values[i], 0, 0.12f) *
                        (0.88f + 0.06f * pressure.values[i]);
    }
    return ink;
}

/* Optical blur, uneven light and electronic noise, in grey levels. */
static Image sense(Plane ink, Condition condition, Random *random, Arena *arena) {
    float background = random_between(random, 225, 245);
    float contrast = 185 + 30 * condition.moisture - 50 * condition.damage;
    float noise_level = 2 + 4 * condition.damage;
    plane_blur(ink, ink, random_between(random, 0.5f, 0.9f), arena);
    Plane light = noise_plane(WIDTH, HEIGHT, 96, random, arena);
    Plane noise = noise_plane(WIDTH, HEIGHT, 1, random, arena);
    for (int i = 0; i < AREA; i++)
        ink.values[i] = background + 3 * light.values[i] - contrast * ink.values[i] +
                        noise_level * noise.values[i];
    return plane_to_image(ink, 0, 255, arena);
}

SynthImpression synth_impression(const SynthFinger *finger, int impression, Arena *arena) {
    SynthImpression made = {image_new(WIDTH, HEIGHT, arena), image_new(WIDTH, HEIGHT, arena)};
    ArenaMark mark = arena_mark(arena);
    Random random = {hash_number(finger->seed, (uint64_t)impression)};
    Condition condition = choose_condition(finger, &random);
    Landing landing = land(finger, &random, arena);
    Plane relief = landed(finger->relief, landing, arena);
    Plane marks = landed(finger->marks, landing, arena);
    for (int cuts = (int)(5 * condition.damage); cuts > 0; cuts--)
        add_groove(marks, PI / 2, &random);
    Plane ink = touch(relief, marks, landing.contact, condition, &random, arena);
    image_paste(made.grey, sense(ink, condition, &random, arena), 0, 0);
    image_paste(made.ridges, true_ridges(relief, arena), 0, 0);
    arena_release(arena, mark);
    return made;
}
