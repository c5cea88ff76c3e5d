/* What to say about a mistyped name. Lists of names end with NULL. */
#pragma once

#include "core/arena.h"

/* "a, b, c". */
const char *names_joined(const char *const *names, Arena *arena);

/* "unknown KIND 'typed'", the nearest name if one is near, and all the valid ones. */
const char *unknown_name(const char *kind, const char *typed, const char *const *names,
                         Arena *arena);
