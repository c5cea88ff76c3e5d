/* A user's method as a folder of outputs. */
#pragma once

#include "core/arena.h"

/* The name of an image's output, less its extension. A manifest may name files above its own
 * folder; their outputs are still inside the folder of outputs. */
const char *output_stem(const char *name, Arena *arena);
