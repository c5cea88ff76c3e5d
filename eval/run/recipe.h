/* A contender as a run uses it: named, checked, and with a key for all that decides its templates.
 */
#pragma once

#include "eval/run/command.h"
#include "eval/run/run.h"

typedef struct {
    Contender contender;
    const char *name, *resolved; /* as in an Experiment */
    int version;
    Hash key;
    UserCommand command; /* for ORIGIN_COMMAND */
} Recipe;

/* One for each distinct contender of the request. */
bool recipes_of(const RunRequest *request, Arena *arena, Recipe **recipes, int *count,
                Error *error);

/* The key of its template for an image. `output` is the content of a user's file, or 0. */
Hash recipe_template_key(const Recipe *recipe, Hash content, double scale, Hash output);
