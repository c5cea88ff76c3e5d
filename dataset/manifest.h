/* Manifests: CSV files with the columns path and finger, and optionally impression and dpi.
 * A relative path starts from the manifest's folder. */
#pragma once

#include "dataset/dataset.h"

#include <stdio.h>

/* Gives a Dataset's samples and fingers. */
bool manifest_read(const char *path, Arena *arena, Dataset *dataset, Error *error);

/* For a dataset that is a folder. Paths are relative to `home`, the resolved folder where the
 * manifest will be, or absolute if that is NULL. */
void manifest_write(FILE *out, const Dataset *dataset, const char *home, Arena *arena);
