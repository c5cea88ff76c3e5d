/* Newton's method on the logistic loss. Each pair counts by its best pairing under the weights so
 * far, as it does when it is scored. */
#include "accuracy/accuracy.h"

#include <math.h>
#include <stdlib.h>

enum { PLAIN_STEPS = 12, ROBUST_STEPS = 12 };

static const double GENUINE_WEIGHT = 3; /* there are ten impostor pairs to each genuine one */
/* A genuine pair this unlikely was never aligned. Its terms say nothing, so it counts half. */
static const double LOST_CHANCE = 0.002;
static const double DAMPING = 1e-3;

/* The loss's second derivatives, with its gradient as the last column. */
typedef struct {
    double rows[TERM_COUNT][TERM_COUNT + 1];
} System;

static void add_trial(System *system, const PairTrial *trial, const Weights *weights, bool robust) {
    int best;
    elastic_score(&trial->terms, weights->of, &best);
    if (best < 0)
        return;
    const float *terms = trial->terms.values[best];
    double odds = 0;
    for (int i = 0; i < TERM_COUNT; i++)
        odds += weights->of[i] * terms[i];
    double chance = 1 / (1 + exp(-odds)), weight = trial->genuine ? GENUINE_WEIGHT : 1;
    if (robust && trial->genuine)
        weight *= chance / (chance + LOST_CHANCE);
    for (int i = 0; i < TERM_COUNT; i++) {
        for (int j = 0; j < TERM_COUNT; j++)
            system->rows[i][j] += weight * chance * (1 - chance) * terms[i] * terms[j];
        system->rows[i][TERM_COUNT] += weight * (chance - trial->genuine) * terms[i];
    }
}

/* Gauss-Jordan elimination; the matrix is positive definite, so needs no pivoting. */
static void take_step(Weights *weights, System *system) {
    for (int pivot = 0; pivot < TERM_COUNT; pivot++) {
        system->rows[pivot][pivot] += DAMPING;
        for (int row = 0; row < TERM_COUNT; row++) {
            double factor = system->rows[row][pivot] / system->rows[pivot][pivot];
            for (int column = 0; row != pivot && column <= TERM_COUNT; column++)
                system->rows[row][column] -= factor * system->rows[pivot][column];
        }
    }
    for (int i = 0; i < TERM_COUNT; i++)
        weights->of[i] -= (float)(system->rows[i][TERM_COUNT] / system->rows[i][i]);
}

Weights weights_fit(const Trials *const *sets, int count) {
    Weights weights = {0};
    for (int step = 0; step < PLAIN_STEPS + ROBUST_STEPS; step++) {
        System system = {0};
        for (int set = 0; set < count; set++)
            for (int i = 0; i < sets[set]->count; i++)
                add_trial(&system, &sets[set]->items[i], &weights, step >= PLAIN_STEPS);
        take_step(&weights, &system);
    }
    return weights;
}

static int highest_first(const void *a, const void *b) {
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

void weights_write(FILE *out, const Trials *const *sets, int count, Arena *arena) {
    Weights weights = weights_fit(sets, count);
    double *scores = NULL;
    int impostors = 0;
    for (int set = 0; set < count; set++)
        trials_score(sets[set], &weights, false, &scores, &impostors, arena);
    if (!scores)
        return;
    qsort(scores, (size_t)impostors, sizeof *scores, highest_first);
    fputs("/* Written by `make refit`; see docs/accuracy.md. */\n#pragma once\n\n"
          "#include \"match/elastic/terms.h\"\n\n"
          "static const float FITTED_WEIGHTS[TERM_COUNT] = {\n",
          out);
    for (int i = 0; i < TERM_COUNT; i++)
        fprintf(out, "%s%#.4gf,", i ? " " : "    ", weights.of[i]);
    fputs(
        "\n};\n\n/* The scores that 1 in 10, 1 in 100 and so on of the impostor pairs reached. */\n"
        "static const float FITTED_IMPOSTOR_SCORES[] = {",
        out);
    for (int one_in = 10; one_in <= impostors; one_in *= 10)
        fprintf(out, "%s%.1ff", one_in > 10 ? ", " : "", scores[impostors / one_in - 1]);
    fprintf(out, "};\nenum { FITTED_SETS = %d, FITTED_IMPOSTORS = %d };\n", count, impostors);
}
