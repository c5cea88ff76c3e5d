/* Written by `make refit`; see docs/accuracy.md. */
#pragma once

#include "match/elastic/terms.h"

static const float FITTED_WEIGHTS[TERM_COUNT] = {
    -17.67f, 0.2863f, -0.4692f, 25.45f, 0.1043f, -0.07599f, 0.004938f,
};

/* The scores that 1 in 10, 1 in 100 and so on of the impostor pairs reached. */
static const float FITTED_IMPOSTOR_SCORES[] = {21.3f, 26.3f, 29.4f, 32.2f};
enum { FITTED_SETS = 12, FITTED_IMPOSTORS = 34560 };
