/* What the elastic matcher weighs, open to the program that fits the weights. */
#pragma once

#include "match/matcher.h"

/* Areas are in cells of the lattice, each counted by the product of the two prints' weights. */
enum {
    TERM_CONSTANT,
    TERM_EVIDENCE, /* the paired couples' log odds */
    TERM_UNPAIRED, /* the quality of minutiae in the overlap that found no mate */
    TERM_STEADY,   /* the share of the overlap where the phase difference is steady */
    TERM_SMOOTH,   /* the area where it at least changes evenly, as it does under any stretch */
    TERM_ASKEW,    /* the area where the ridges differ in orientation or spacing */
    TERM_COUNT
};

enum { SKIN_COUNT = 2 };

/* The terms of the best pairing found for each kind of skin that was worth measuring. */
typedef struct {
    int count;
    float values[SKIN_COUNT][TERM_COUNT];
} Terms;

/* For two templates that the elastic matcher prepared. */
Terms elastic_terms(const Prepared *first, const Prepared *second, Arena *scratch);

/* The score under these weights, and which of the pairings gave it (-1 if there is none). */
float elastic_score(const Terms *terms, const float weights[TERM_COUNT], int *best);
