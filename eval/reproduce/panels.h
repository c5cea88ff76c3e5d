/* The papers' picture panels, remade. They show real prints, which are personal data. */
#pragma once

#include "eval/reproduce/sets.h"

/* Writes them into a folder that it makes and tells git to ignore. `captions` starts as {arena},
 * and gets a row for each figure, saying what it shows or why it is missing. */
bool panels_write(const Sets *sets, const char *folder, Grid *captions, Error *error);
