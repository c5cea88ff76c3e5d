/* Figure 2 of the facet paper: the grey levels along a line across the ridges. */
#pragma once

#include "image/io.h"
#include "image/print.h"

/* The print with the line drawn where its ridges are strongest, and the waveform beside it. */
Picture profile_draw(const Print *print, Arena *arena);
