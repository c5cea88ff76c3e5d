/* Written by `make refit`; see docs/accuracy.md. */
#pragma once

#include "match/elastic/terms.h"

static const float FITTED_WEIGHTS[TERM_COUNT] = {
    -19.32f, 0.3519f, -0.9900f, 23.54f, 0.09280f, -0.06098f,
};

/* The scores that 1 in 10, 1 in 100 and so on of the impostor pairs reached. */
static const float FITTED_IMPOSTOR_SCORES[] = {18.6f, 24.7f, 28.6f, 32.1f};
enum { FITTED_SETS = 12, FITTED_IMPOSTORS = 34560 };
