#include "enhance/enhancer.h"

#include "core/numeric.h"

#include <string.h>

extern const Enhancer flow_enhancer, facet_enhancer, mrf_enhancer, willis_enhancer, ratha_enhancer,
    jain_enhancer, hong_enhancer, sherlock_enhancer, stft_enhancer, threshold_enhancer;

static const Enhancer *const ENHANCERS[] = {
    &flow_enhancer, &facet_enhancer, &mrf_enhancer,      &willis_enhancer, &ratha_enhancer,
    &jain_enhancer, &hong_enhancer,  &sherlock_enhancer, &stft_enhancer,   &threshold_enhancer,
};

int enhancer_count(void) {
    return COUNT_OF(ENHANCERS);
}

const Enhancer *enhancer_at(int index) {
    return ENHANCERS[index];
}

/* The enhancer that a SPEC names, and the text of its settings. */
static bool find(const char *spec, const Enhancer **enhancer, const char **settings, Error *error) {
    size_t length = strcspn(spec, ":");
    *settings = spec + length + (spec[length] == ':');
    for (int i = 0; i < enhancer_count(); i++) {
        *enhancer = enhancer_at(i);
        const char *name = (*enhancer)->method.name;
        if (strlen(name) == length && strncmp(name, spec, length) == 0)
            return true;
    }
    error_set(error, true, "no enhancer '%.*s' (valid:", (int)length, spec);
    for (int i = 0; i < enhancer_count(); i++)
        error_set(error, true, "%s %s%c", error->message, enhancer_at(i)->method.name,
                  i + 1 < enhancer_count() ? ',' : ')');
    return false;
}

bool enhancer_parse(const char *text, EnhancerSpec *spec, Error *error) {
    const char *settings;
    return find(text, &spec->enhancer, &settings, error) &&
           settings_parse(&spec->enhancer->method, settings, &spec->settings, error);
}

bool enhancer_parse_sweep(const char *text, Arena *arena, EnhancerSpec **specs, int *count,
                          Error *error) {
    const Enhancer *enhancer;
    const char *ranges;
    Settings *settings;
    if (!find(text, &enhancer, &ranges, error) ||
        !settings_parse_sweep(&enhancer->method, ranges, arena, &settings, count, error))
        return false;
    *specs = NEW(arena, EnhancerSpec, *count);
    for (int i = 0; i < *count; i++)
        (*specs)[i] = (EnhancerSpec){enhancer, settings[i]};
    return true;
}

KERNEL(blank_off_mask, (uint8_t *restrict map, const uint8_t *mask, size_t n), (map, mask, n)) {
    for (size_t i = 0; i < n; i++)
        map[i] |= (uint8_t)~mask[i];
}

void ridge_map_mask(Image map, const Print *print) {
    blank_off_mask(map.pixels, print->mask.pixels, image_area(map));
}

Image enhance(const EnhancerSpec *spec, const Print *print, Stages *stages, Arena *arena) {
    Image map = image_filled(print->grey.width, print->grey.height, VALLEY, arena);
    if (print->bounds.width == 0 || print->bounds.height == 0)
        return map;
    ArenaMark mark = arena_mark(arena);
    spec->enhancer->run(&(Enhancement){print, spec->settings.values, stages, arena}, map);
    arena_release(arena, mark);
    ridge_map_mask(map, print);
    return map;
}
