/* Verdicts on what the two papers claim, by the paired bootstrap over fingers. */
#pragma once

#include "eval/reproduce/study.h"

typedef enum { NOT_TESTED, NOT_RESOLVED, SUPPORTED, CONTRADICTED } Finding;

/* That one entrant's EER is below each rival's plus a margin, a fraction of 1. */
typedef struct {
    const char *words;
    Entrant subject;
    Entrants rivals;
    unsigned roles; /* of the sets that stand for the paper's own */
    double margin;
} Claim;

typedef struct {
    const Venue *items[KNOWN_SETS];
    int count;
} Venues;

/* Supported if at every venue the 95% interval of every difference lies below the margin; as all
 * must hold, that needs no correction. Contradicted if one lies above it after Holm's correction.
 */
Finding claim_judge(const Claim *claim, Venues venues, Arena *arena);

/* Whether the best single L differs between venues. Supported if each L is worse than another at
 * some venue; contradicted if one L is better than all others at all; both after Holm's correction.
 */
Finding best_size_judge(Venues venues, Arena *arena);

/* A verdict for each claim on the papers' data and on the FVC sets, and the differences behind. */
void claims_tabulate(const Study *study, Grid *verdicts, Grid *evidence);
