/* Minutiae come from the ridges' skeleton. The valleys' skeleton vouches for them: where a ridge
 * ends, two valleys join, and the reverse. */
#include "minutiae/extract.h"

#include "core/numeric.h"
#include "minutiae/field.h"
#include "minutiae/skeleton.h"

#include <stdlib.h>

enum { FEWEST_MINUTIAE = 2 };

static const float TWIN_DISTANCE = 10.0f; /* px */
static const float TWIN_ANGLE = 0.8f;     /* radians */
static const float LONELY_WEIGHT = 0.5f;  /* of the quality, without a twin */
static const float BREAK_LENGTH = 13.0f;  /* px between the facing ends of a broken ridge */
static const float BREAK_ANGLE = 0.7f;    /* radians */
static const float CROWD_RADIUS = 20.0f;  /* px */
static const float CROWD_COST = 0.15f;    /* per neighbour after the first */
static const float ASKEW_FROM = 0.35f;    /* radians between a minutia and the ridges around it */
static const float ASKEW_TO = 1.2f;
static const float MURKY_WEIGHT = 0.22f; /* of the quality, where the image shows no ridges */
static const float LEAST_QUALITY = 0.09f;

static float distance_squared(const Minutia *a, const Minutia *b) {
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

static float turn_between(float a, float b) {
    return fabsf(wrap_angle(a - b));
}

/* The part of a list that lies in the rows within `reach` of y. */
static Minutiae rows_near(Minutiae all, float y, float reach) {
    int low = 0, high = all.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (all.items[middle].y < y - reach)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < all.count && all.items[high].y <= y + reach)
        high++;
    return (Minutiae){all.items + low, high - low};
}

static const Minutia *twin_of(const Minutia *minutia, Minutiae valleys) {
    Minutiae near = rows_near(valleys, minutia->y, TWIN_DISTANCE);
    const Minutia *twin = NULL;
    float closest = TWIN_DISTANCE * TWIN_DISTANCE;
    for (const Minutia *other = near.items; other < near.items + near.count; other++)
        if (other->kind != minutia->kind && distance_squared(minutia, other) < closest &&
            turn_between(minutia->direction, other->direction) < TWIN_ANGLE) {
            closest = distance_squared(minutia, other);
            twin = other;
        }
    return twin;
}

static bool faces(const Minutia *a, const Minutia *b) {
    return distance_squared(a, b) < BREAK_LENGTH * BREAK_LENGTH &&
           turn_between(a->direction, b->direction + PI) < BREAK_ANGLE &&
           turn_between(a->direction, quick_atan2(a->y - b->y, a->x - b->x)) < BREAK_ANGLE;
}

/* A break in a valley is a bridge between two ridges. */
static bool is_end_of_a_break(const Minutia *minutia, Minutiae all) {
    Minutiae near = rows_near(all, minutia->y, BREAK_LENGTH);
    for (int i = 0; minutia->kind == MINUTIA_ENDING && i < near.count; i++)
        if (near.items[i].kind == MINUTIA_ENDING && faces(minutia, &near.items[i]))
            return true;
    return false;
}

/* Pressure turns an ending into a fork and back, but hardly moves the point between the twins. */
static void consult_valleys(Minutia *minutia, Minutiae valleys) {
    const Minutia *twin = twin_of(minutia, valleys);
    if (!twin) {
        minutia->quality *= LONELY_WEIGHT;
        return;
    }
    minutia->x = (minutia->x + twin->x) / 2;
    minutia->y = (minutia->y + twin->y) / 2;
    minutia->direction += wrap_angle(twin->direction - minutia->direction) / 2;
    minutia->quality =
        is_end_of_a_break(twin, valleys) ? 0 : (minutia->quality + twin->quality) / 2;
}

/* What is left of a minutia's quality among its neighbours. */
static float company_weight(const Minutia *minutia, Minutiae all) {
    Minutiae near = rows_near(all, minutia->y, CROWD_RADIUS);
    int crowd = -1;
    for (int i = 0; i < near.count; i++)
        crowd += distance_squared(minutia, &near.items[i]) < CROWD_RADIUS * CROWD_RADIUS;
    return is_end_of_a_break(minutia, all) ? 0
                                           : 1 / (1 + CROWD_COST * (float)max_int(crowd - 1, 0));
}

/* The branches say which way a minutia points; the field gives the angle more steadily. */
static void consult_field(Minutia *minutia, const RidgeField *field) {
    Ridges ridges = field_at(field, minutia->x, minutia->y);
    float askew = wrap_angle(2 * (ridges.orientation - minutia->direction)) / 2;
    float aligned = ramp(fabsf(askew), ASKEW_TO, ASKEW_FROM);
    minutia->direction = wrap_angle(minutia->direction + aligned * askew);
    minutia->quality *= aligned * (MURKY_WEIGHT + (1 - MURKY_WEIGHT) * ridges.quality);
}

static int best_first(const void *first, const void *second) {
    const Minutia *a = first, *b = second;
    const float keys[] = {b->quality - a->quality, a->y - b->y, a->x - b->x,
                          a->direction - b->direction};
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i] != 0)
            return keys[i] < 0 ? -1 : 1;
    return 0;
}

static Bitmap skeleton_of(Image map, Image mask, uint8_t colour, Arena *arena) {
    Bitmap bitmap = bitmap_smoothed(bitmap_from_map(map, mask, colour, arena), arena);
    bitmap_thin(bitmap, arena);
    return bitmap;
}

static void show(Bitmap skeleton, const Print *print, Stages *stages, Arena *arena) {
    Image part = image_new(skeleton.width, skeleton.height, arena);
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            image_row(part, y)[x] = bitmap_get(skeleton, x, y) ? RIDGE : VALLEY;
    Image whole = image_filled(print->grey.width, print->grey.height, VALLEY, arena);
    image_paste(whole, part, print->bounds.x, print->bounds.y);
    stages_add(stages, "skeleton", whole);
}

/* Unlike a crop, it is empty where the bounds pass the image's edge. */
static Image mask_in_bounds(const Print *print, Arena *arena) {
    Image mask = image_filled(print->bounds.width, print->bounds.height, 0, arena);
    image_paste(mask, print->mask, -print->bounds.x, -print->bounds.y);
    return mask;
}

bool template_extract(Image map, const Print *print, Stages *stages, Arena *arena,
                      Template *template) {
    *template = (Template){0};
    if (print->bounds.width == 0)
        return false;
    Image part = image_crop(map, print->bounds, arena), mask = mask_in_bounds(print, arena);
    Bitmap skeleton = skeleton_of(part, mask, RIDGE, arena);
    Minutiae ridges = skeleton_minutiae(skeleton, mask, arena);
    Minutiae valleys = skeleton_minutiae(skeleton_of(part, mask, VALLEY, arena), mask, arena);
    template->field = field_measure(part, mask, print, arena);
    template->minutiae = NEW(arena, Minutia, ridges.count);
    for (int i = 0; i < ridges.count; i++) {
        Minutia minutia = ridges.items[i];
        consult_valleys(&minutia, valleys);
        minutia.quality *= company_weight(&ridges.items[i], ridges);
        minutia.x += (float)print->bounds.x;
        minutia.y += (float)print->bounds.y;
        consult_field(&minutia, &template->field);
        if (minutia.quality >= LEAST_QUALITY)
            template->minutiae[template->count++] = minutia;
    }
    qsort(template->minutiae, (size_t) template->count, sizeof(Minutia), best_first);
    if (stages)
        show(skeleton, print, stages, arena);
    return template->count >= FEWEST_MINUTIAE;
}
