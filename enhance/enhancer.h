/* An enhancer turns a grey print into a binary ridge map. Adding one is a file in this folder and
 * a row in enhancer.c. */
#pragma once

#include "core/param.h"
#include "image/print.h"

typedef struct {
    const Print *print;   /* never empty */
    const double *values; /* of the method's parameters, in the order of their declaration */
    Stages *stages;       /* NULL unless pictures are wanted */
    Arena *arena;
} Enhancement;

typedef struct {
    Method method;
    /* `map` has the size of the grey image and arrives all VALLEY. Only the part under the mask
     * counts. Called from many threads at once. */
    void (*run)(const Enhancement *job, Image map);
} Enhancer;

/* An enhancer with a value for each parameter. */
typedef struct {
    const Enhancer *enhancer;
    Settings settings;
} EnhancerSpec;

#define DEFAULT_ENHANCER "flow"

int enhancer_count(void);
const Enhancer *enhancer_at(int index);

/* Reads one SPEC. Mistakes are misuse, and the message lists what is valid. */
bool enhancer_parse(const char *text, EnhancerSpec *spec, Error *error);

/* Reads a SPEC that may sweep parameters, such as `facet:rho=0..4`, into all that it names. */
bool enhancer_parse_sweep(const char *text, Arena *arena, EnhancerSpec **specs, int *count,
                          Error *error);

/* The ridge map, VALLEY off the mask. Only the map stays in the arena. */
Image enhance(const EnhancerSpec *spec, const Print *print, Stages *stages, Arena *arena);

/* Makes a map VALLEY off the print's mask. */
void ridge_map_mask(Image map, const Print *print);
