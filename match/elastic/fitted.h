/* Written by `make refit`; see docs/accuracy.md. */
#pragma once

#include "match/elastic/terms.h"

static const float FITTED_WEIGHTS[TERM_COUNT] = {
    -17.43f, 0.3145f, -0.8505f, 20.90f, 0.07657f, -0.05489f,
};

/* The scores that 1 in 10, 1 in 100 and so on of the impostor pairs reached. */
static const float FITTED_IMPOSTOR_SCORES[] = {19.5f, 25.1f, 29.0f, 32.0f};
enum { FITTED_SETS = 12, FITTED_IMPOSTORS = 34560 };
