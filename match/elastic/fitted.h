/* Written by `make refit`; see docs/accuracy.md. */
#pragma once

#include "match/elastic/terms.h"

static const float FITTED_WEIGHTS[TERM_COUNT] = {
    -16.87f, 0.3133f, -0.8473f, 19.94f, 0.07778f, -0.05600f,
};

/* The scores that 1 in 10, 1 in 100 and so on of the impostor pairs reached. */
static const float FITTED_IMPOSTOR_SCORES[] = {19.6f, 25.1f, 29.0f, 32.0f};
enum { FITTED_SETS = 12, FITTED_IMPOSTORS = 34560 };
