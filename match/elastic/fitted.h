/* Written by `make refit`; see docs/accuracy.md. */
#pragma once

#include "match/elastic/terms.h"

static const float FITTED_WEIGHTS[TERM_COUNT] = {-14.4f, 0.35f,  -0.6f,  17.0f,
                                                 0.136f, -0.09f, -0.033f};

/* The scores that 1 in 10, 100, 1000 and 10000 impostor pairs reached, and how many there were. */
static const float FITTED_IMPOSTOR_SCORES[] = {20, 25, 30, 35};
enum { FITTED_SETS = 12, FITTED_IMPOSTORS = 34560 };
