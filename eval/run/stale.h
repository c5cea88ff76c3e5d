/* Whether stored results are still what this program would compute. */
#pragma once

#include "db/results.h"

/* True if its enhancer, mask, extractor or matcher has another version in this program. */
bool experiment_is_stale(const Experiment *experiment);
