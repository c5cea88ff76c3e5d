/* How well two prints agree where a warp lays one over the other. */
#pragma once

#include "match/elastic/lattice.h"
#include "match/elastic/terms.h"

/* Fills every term. The lattice is a's. */
void overlap_measure(Comparison c, const Lattice *lattice, const Warp *warp,
                     float terms[TERM_COUNT], Arena *scratch);
