/* From a ridge map to a template. The extractor sees the map under the mask and the shared quality,
 * and neither the grey image nor the method. */
#pragma once

#include "image/print.h"
#include "minutiae/template.h"

enum { EXTRACTOR_VERSION = 1 }; /* raised whenever a template changes */

/* False if the map has too few minutiae to be matched; the template still holds those found. */
bool template_extract(Image map, const Print *print, Stages *stages, Arena *arena,
                      Template *template);
