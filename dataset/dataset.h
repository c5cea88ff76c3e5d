/* Which images a dataset has, and which finger each one shows. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

typedef struct {
    const char *name; /* relative to the dataset */
    const char *path; /* to open */
    int finger;       /* index into the dataset's fingers */
    const char *impression;
    double dpi; /* from a manifest; 0 if not given */
} Sample;

/* Samples are in order of finger, then impression, with numbers sorted as numbers. */
typedef struct {
    const char *name;   /* of the folder or manifest */
    const char *source; /* its absolute path */
    const char *scheme; /* how the fingers were told apart, in words */
    Sample *samples;
    int sample_count;
    const char **fingers;
    int finger_count;
    bool synthetic;      /* some of its images were made by synth */
    int ignored_count;   /* files in the folder that are neither images nor known clutter */
    const char *ignored; /* one of them */
} Dataset;

/* Reads a folder or a CSV manifest. Fails, showing how the names were read, if they are ambiguous
 * or give no genuine or no impostor pair. */
bool dataset_open(const char *path, Arena *arena, Dataset *dataset, Error *error);

/* The image files below a folder, without clutter: relative paths, numbers sorted as numbers. */
bool folder_list_images(const char *folder, Arena *arena, const char ***names, int *count,
                        Error *error);

/* The start of the name of every synthetic image. Being in the name, the label follows the image
 * into any folder, manifest or score file. */
#define SYNTHETIC_PREFIX "synthetic-"

bool name_is_synthetic(const char *path);
