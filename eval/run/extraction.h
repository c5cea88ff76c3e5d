/* From one image to its template under each method. */
#pragma once

#include "db/templates.h"
#include "eval/run/job.h"

#define NO_PRINT_FAILURE "no fingerprint found"

/* Makes the template that a track lacks for an item, from the specimen that all tracks share. The
 * files of a user's command start with `stem`. The record lives in the arena. */
bool track_extract(const Track *track, int index, Specimen specimen, const char *stem, Arena *arena,
                   TemplateRecord *record, Error *error);

/* The failure that shows a user's command to have failed on every print, or NULL. Images without a
 * template yet say nothing either way. */
const StoredImage *command_never_worked(const StoredImage *images, int count);
