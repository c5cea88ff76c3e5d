/* A matcher says how alike two templates are. Adding one is a file or folder here and a row in
 * matcher.c. */
#pragma once

#include "core/param.h"
#include "minutiae/template.h"

/* Lower than any score of a matcher: what an image that failed scores against everything. */
#define FAILED_SCORE (-1.0f)

enum { MOST_PAIRED = 128 };

/* The minutiae that a comparison took for the same, by their places in the two templates. */
typedef struct {
    int count;
    int first[MOST_PAIRED], second[MOST_PAIRED];
} Pairing;

/* A template in the form that one matcher compares quickly. */
typedef struct Prepared Prepared;

typedef struct {
    Method method;
    /* The result lives in the arena and needs the template no longer. */
    const Prepared *(*prepare)(const Template *template, Arena *arena);
    /* At least 0, higher for more alike, and the same either way round. `pairing` may be NULL.
     * Leaves nothing in `scratch`. */
    float (*compare)(const Prepared *first, const Prepared *second, Arena *scratch,
                     Pairing *pairing);
    /* What a score means, as a sentence or two for people. NULL if that was not measured. */
    const char *(*explain)(float score, Arena *arena);
} Matcher;

#define DEFAULT_MATCHER "elastic"

int matcher_count(void);
const Matcher *matcher_at(int index);

/* An unknown name is misuse, and the message lists the valid ones. */
bool matcher_find(const char *name, const Matcher **matcher, Error *error);
