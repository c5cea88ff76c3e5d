/* The experiments behind the reproduction: each of the papers' methods on each set at hand. */
#pragma once

#include "eval/reproduce/sets.h"
#include "eval/run/run.h"
#include "eval/stats/results.h"

typedef enum {
    FACET_L2,
    FACET_L3,
    FACET_L4,
    FACET_L5,
    FACET_MAP,
    METHOD_A,
    METHOD_B,
    MRF_UNDIRECTED,
    MRF_DIRECTED,
    CONTROL,
    ENTRANTS,
} Entrant;

/* The entrants from `first` to `last`. */
typedef struct {
    Entrant first, last;
} Entrants;

const char *entrant_spec(Entrant entrant);

/* Where entrants are compared: one set, or the mean over the FVC sets. */
typedef struct {
    const char *title;
    unsigned roles;
    const Result *results[ENTRANTS];
} Venue;

typedef struct {
    Db *db;
    const Sets *sets;
    Experiment *experiments; /* by set, then entrant */
    Venue venues[KNOWN_SETS];
    Venue fvc_mean; /* has no title unless there are two FVC sets at least */
} Study;

/* Of `request`, only the observer, command and build are used. */
bool study_run(Db *db, const Sets *sets, RunRequest request, Arena *arena, Study *study,
               Error *error);

/* The venue of a role, which for ROLE_FVC is the mean; NULL if its data is missing. */
const Venue *study_venue(const Study *study, Role role);

/* The results of some entrants on the sets with one of these roles, of which there must be one.
 * Any means are over the FVC sets alone. */
bool study_results(const Study *study, Entrants entrants, unsigned roles, Arena *arena,
                   Results *results, Error *error);
