/* One touch of a synthetic finger on a sensor: how hard each part of the skin presses,
 * and what the sensor makes of that. */
#include "core/hash.h"
#include "core/numeric.h"
#include "dataset/synth/landing.h"

/* The grain of each kind of unevenness, in pixels. */
enum { LIGHT_GRAIN = 96, PRESSURE_GRAIN = 48, PATCH_GRAIN = 32, FLAKE_GRAIN = 5, SPECK_GRAIN = 2 };

enum { MOST_CUTS = 5 };

typedef struct {
    float moisture; /* -1 is dry, with thin and broken ridges; 1 is wet, with merged ones */
    float damage;   /* from 0 to 1 */
} Condition;

static Condition choose_condition(const SynthFinger *finger, Random *random) {
    const float from_wear = 0.35f, from_chance = 0.65f; /* shares of the damage */
    Condition condition;
    condition.moisture = random_between(random, -1, 1);
    condition.damage = from_wear * finger->wear + random_between(random, 0, from_chance);
    return condition;
}

static Image true_ridges(Plane relief, Arena *arena) {
    Image ridges = image_new(SENSOR_WIDTH, SENSOR_HEIGHT, arena);
    for (int i = 0; i < SENSOR_AREA; i++)
        ridges.pixels[i] = relief.values[i] > 0 ? RIDGE : VALLEY;
    return ridges;
}

static Plane sensor_noise(int grain, Random *random, Arena *arena) {
    return noise_plane(SENSOR_WIDTH, SENSOR_HEIGHT, grain, random, arena);
}

/* From 0 where ridges are clear to 1 in a patch too dry or too wet for them. */
static float poorness(float patch, Condition condition) {
    const float by_damage = 2.2f, onset = 1.0f, full = 2.8f; /* deviations of the patch noise */
    return ramp(patch + by_damage * condition.damage, onset, full);
}

/* How much more of the skin's relief reaches the sensor than the upper half, in its own unit. */
static float lift(float poor, float pressure, float contact, Condition condition) {
    const float by_moisture = 0.42f, by_pressure = 0.16f, at_rim = 0.7f;
    const float more_if_poor = 0.6f, rim_width = 0.3f; /* a share; and the contact's unit */
    float rim = 1 - ramp(contact, 0, rim_width);
    return by_moisture * condition.moisture * (1 + more_if_poor * poor) + by_pressure * pressure -
           at_rim * rim * rim;
}

/* The deviation of the speckle, in the relief's unit. */
static float roughness(float poor, Condition condition) {
    const float least = 0.14f, by_damage = 0.22f, if_poor = 0.2f;
    return least + by_damage * condition.damage + if_poor * poor;
}

/* How much skin touches each pixel, from 0 to about 1. */
static Plane touch(Plane relief, Plane marks, Plane contact, Condition condition, Random *random,
                   Arena *arena) {
    const float first_touch = -0.6f, full_touch = 0.7f; /* heights */
    const float flattening = 0.7f, flake_weight = 0.8f, darkness = 0.88f,
                mottling = 0.06f; /* shares */
    const float fade = 0.12f;     /* at the edge, in the contact's unit */
    Plane pressure = sensor_noise(PRESSURE_GRAIN, random, arena);
    Plane patches = sensor_noise(PATCH_GRAIN, random, arena);
    Plane flakes = sensor_noise(FLAKE_GRAIN, random, arena);
    Plane ink = sensor_noise(SPECK_GRAIN, random, arena);
    for (int i = 0; i < SENSOR_AREA; i++) {
        float poor = poorness(patches.values[i], condition);
        float height =
            relief.values[i] * (1 - flattening * poor) - marks.values[i] +
            lift(poor, pressure.values[i], contact.values[i], condition) +
            roughness(poor, condition) * (ink.values[i] + flake_weight * flakes.values[i]);
        ink.values[i] = ramp(height, first_touch, full_touch) * ramp(contact.values[i], 0, fade) *
                        (darkness + mottling * pressure.values[i]);
    }
    return ink;
}

/* Optical blur, uneven light and electronic noise, in grey levels. */
static Image sense(Plane ink, Condition condition, Random *random, Arena *arena) {
    float background = random_between(random, 225, 245), unevenness = 3;
    float contrast = 185 + 30 * condition.moisture - 50 * condition.damage;
    float noise_level = 2 + 4 * condition.damage;
    float blur_pixels = random_between(random, 0.5f, 0.9f);
    plane_blur(ink, ink, blur_pixels, arena);
    Plane light = sensor_noise(LIGHT_GRAIN, random, arena);
    Plane noise = sensor_noise(1, random, arena);
    for (int i = 0; i < SENSOR_AREA; i++)
        ink.values[i] = background + unevenness * light.values[i] - contrast * ink.values[i] +
                        noise_level * noise.values[i];
    return plane_to_image(ink, 0, 255, arena);
}

SynthImpression synth_impression(const SynthFinger *finger, int impression, Arena *arena) {
    SynthImpression made = {image_new(SENSOR_WIDTH, SENSOR_HEIGHT, arena),
                            image_new(SENSOR_WIDTH, SENSOR_HEIGHT, arena)};
    ArenaMark mark = arena_mark(arena);
    Random random = {hash_number(finger->seed, (uint64_t)impression)};
    Condition condition = choose_condition(finger, &random);
    Landing landing = landing_choose(finger, &random, arena);
    Plane relief = landing_apply(landing, finger->relief, arena);
    Plane marks = landing_apply(landing, finger->marks, arena);
    for (int cuts = (int)(MOST_CUTS * condition.damage); cuts > 0; cuts--)
        add_groove(marks, PI / 2, &random);
    Plane ink = touch(relief, marks, landing.contact, condition, &random, arena);
    image_paste(made.grey, sense(ink, condition, &random, arena), 0, 0);
    image_paste(made.ridges, true_ridges(relief, arena), 0, 0);
    arena_release(arena, mark);
    return made;
}
