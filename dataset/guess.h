/* Which way of reading a folder's names is meant. */
#pragma once

#include "dataset/rules.h"

/* Always gives the likeliest reading. Fails with the reason if that one is in doubt, since a wrong
 * reading would still give a plausible table. */
bool names_guess(Names names, Arena *arena, Dataset *dataset, Error *error);
