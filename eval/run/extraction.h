/* From one image to its template under each method. */
#pragma once

#include "db/templates.h"
#include "eval/run/job.h"

#define NO_PRINT_FAILURE "no fingerprint found"

/* Whether this run has a user's command to run for the track. */
bool track_runs_command(const Track *track);

/* The start of the paths of a worker's files for such commands; NULL if there are none. */
const char *job_file_stem(const Job *job, Worker *worker);

/* Makes the template that a track lacks for an item, from the specimen that all tracks share. The
 * files of a user's command start with `stem`. The record lives in the arena. */
bool track_extract(const Track *track, int index, Specimen specimen, const char *stem, Arena *arena,
                   TemplateRecord *record, Error *error);

/* Whether their minutiae differ, or their ridge maps if both have one. */
bool template_records_differ(const TemplateRecord *a, const TemplateRecord *b);

/* The failure that shows a user's command to have failed on every print, or NULL. Images without a
 * template yet say nothing either way. */
const StoredImage *command_never_worked(const StoredImage *images, int count);
