/* `facet` with a stopwatch, for the paper's table of execution times. */
#pragma once

#include "enhance/enhancer.h"

/* Processor seconds. The candidates' share includes the orientation. */
typedef struct {
    double candidates, selection;
} FacetTimes;

/* Does what the enhancer does, and adds to `times` unless that is NULL. */
void facet_run_timed(const Enhancement *job, Image map, FacetTimes *times);
