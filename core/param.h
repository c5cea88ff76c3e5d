/* Methods and their parameters. A parameter is declared once; parsing, validation, help and the
 * records in the database all come from that declaration.
 *
 * A SPEC is `name[:key=value,...]`, such as `facet:L=3+5,rho=1`. In a sweep, a value may be a range
 * `FROM..TO[:STEP]`, such as `rho=0..4:0.5`; the step is 1 unless given. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

typedef enum {
    PARAM_WHOLE,
    PARAM_REAL,
    PARAM_SWITCH, /* `off` is 0 and `on` is 1 */
    PARAM_SET,    /* whole numbers below 31 joined by `+`; the value has bit n set for member n */
} ParamKind;

typedef struct {
    const char *name;
    ParamKind kind;
    const char *initial; /* the default, as a user would type it */
    double low, high;    /* inclusive */
    const char *help;    /* with the unit */
} Param;

enum { MOST_PARAMS = 8, MOST_SWEPT = 1000 };

/* What enhancers and matchers have in common. */
typedef struct {
    const char *name;
    int version; /* raised whenever the output changes, so that stored work is redone */
    const char *summary, *source;
    Param params[MOST_PARAMS]; /* up to the first without a name */
} Method;

/* A value for each parameter of a method, in the order of their declaration. */
typedef struct {
    double values[MOST_PARAMS];
} Settings;

/* Reads what follows the colon of a SPEC; "" gives the defaults. Mistakes are misuse, and the
 * message lists what is valid. */
bool settings_parse(const Method *method, const char *text, Settings *settings, Error *error);

/* The same with ranges: every combination of their values, the last range changing fastest. A range
 * of a set takes one member at a time. */
bool settings_parse_sweep(const Method *method, const char *text, Arena *arena, Settings **settings,
                          int *count, Error *error);

int param_count(const Method *method);

/* A value as a user would type it. */
const char *param_value_text(const Param *param, double value, Arena *arena);

/* The shortest SPEC that names these settings, and the SPEC with every parameter spelt out. */
const char *spec_shortest(const Method *method, const Settings *settings, Arena *arena);
const char *spec_resolved(const Method *method, const Settings *settings, Arena *arena);

/* The valid values in words, such as "2 to 10, joined by +". */
const char *param_range(const Param *param, Arena *arena);
