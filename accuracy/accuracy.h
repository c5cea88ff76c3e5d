/* The program behind `make accuracy` and `make refit`: it fits the elastic matcher's weights, and
 * measures them on sets that they were not fitted on. */
#pragma once

#include "eval/stats/rates.h"
#include "match/elastic/terms.h"

/* What is done to every image before ridgebench sees it. */
typedef struct {
    const char *name;
    double scale;
    bool turn; /* by a random angle */
} Alteration;

typedef struct {
    Terms terms; /* none if either image failed */
    bool genuine;
} PairTrial;

/* Every pair of one dataset, under the default enhancer and an automatic scale. */
typedef struct {
    const char *name;
    double scale;
    PairTrial *items;
    int count;
} Trials;

bool trials_measure(const char *path, Alteration alteration, Arena *arena, Trials *trials,
                    Error *error);

typedef struct {
    float of[TERM_COUNT];
} Weights;

/* The scores of the genuine or of the impostor pairs, added to a growing array. */
void trials_score(const Trials *trials, const Weights *weights, bool genuine, double **scores,
                  int *count, Arena *arena);
Rates trials_rates(const Trials *trials, const Weights *weights, Arena *arena);

/* Logistic regression on the given sets. */
Weights weights_fit(const Trials *const *sets, int count);

/* The text of match/elastic/fitted.h. */
void weights_write(FILE *out, const Trials *const *sets, int count, Arena *arena);
