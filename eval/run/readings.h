/* Telling users how the outputs of their method were taken. */
#pragma once

#include "db/results.h"
#include "eval/run/crew.h"

/* Fails if most of the outputs are astray, since their scores would pass for the method's. */
bool readings_review(const Crew *crew, const Experiment *e, const StoredImage *images,
                     Error *error);
