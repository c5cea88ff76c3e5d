/* A user's method as a folder of outputs. */
#pragma once

#include "core/arena.h"

/* The name of an image's output, less its extension. */
const char *output_stem(const char *name, Arena *arena);
