/* Intermediate pictures, offered by name. A NULL Stages means that nobody is looking. */
#pragma once

#include "image/image.h"

typedef struct {
    const char *name; /* fit for a file name, such as "candidate-L3" */
    Image image;      /* of the working image's size */
} Stage;

/* Starts as {0}; the caller frees its arena. */
typedef struct {
    Arena arena;
    Stage *items;
    int count;
} Stages;

/* Keeps copies of the name and the image. Does nothing if `stages` is NULL. */
void stages_add(Stages *stages, const char *name, Image image);

/* The picture of that name, or NULL. */
const Image *stages_find(const Stages *stages, const char *name);
