/* The public sets that stand in for the papers' data, and which of them a folder holds. */
#pragma once

#include "dataset/dataset.h"
#include "eval/table/grid.h"

/* One set may have several roles. */
typedef enum {
    ROLE_DB1 = 1,   /* the facet paper's first collection */
    ROLE_DB2 = 2,   /* its second */
    ROLE_INKED = 4, /* the curve-accumulation paper's inked prints */
    ROLE_FVC = 8,   /* one of the twelve FVC sets B */
    ROLE_ANY = 15,
} Role;

enum { KNOWN_SETS = 15 };

typedef struct {
    Dataset datasets[KNOWN_SETS];
    unsigned roles[KNOWN_SETS];
    int count;
    Grid account; /* what was found and what was not, and how it differs from the papers' data */
} Sets;

/* A set with synthetic images counts as missing. Fails if a set cannot be read or none is there. */
bool sets_find(const char *folder, Arena *arena, Sets *sets, Error *error);

/* The first set that has one of these roles, or NULL. */
const Dataset *sets_first(const Sets *sets, unsigned roles);

/* DB1, or in its absence any set: the prints for pictures and times. */
const Dataset *sets_example(const Sets *sets);
