/* Datasets and their editions. Here and in db/templates.h and db/work.h, a function that takes no
 * Error leaves its failure to the next db_checkpoint or db_commit. */
#pragma once

#include "db/results.h"

typedef struct {
    int64_t id;
    const char *name;   /* unique */
    const char *title;  /* the name of its folder or manifest */
    const char *source; /* "" if only imported scores name it */
    bool displaced;     /* other images have since been found at its source */
    bool synthetic;
} StoredDataset;

int db_datasets(Db *db, Arena *arena, StoredDataset **datasets);

/* Adds it if its id is 0. Gives its id. */
int64_t db_dataset_put(Db *db, const StoredDataset *dataset);

/* The distinct contents of the images that a dataset has had. */
int db_dataset_contents(Db *db, int64_t dataset, Arena *arena, Hash **contents);

/* Whether it has had an edition with these labels. */
bool db_dataset_had(Db *db, int64_t dataset, Hash labels);

/* A dataset's images, labels and scale at one time. */
typedef struct {
    Hash key;
    Hash labels;               /* the part of the key that covers names, fingers and contents */
    const StoredImage *images; /* what they say of templates and sizes is not read */
    int image_count, finger_count;
    const LeftOut *left_out;
    int left_out_count;
} Edition;

/* Adds it, or brings the paths of the one with its key up to date. Gives its id. */
int64_t db_edition_put(Db *db, int64_t dataset, const Edition *edition);
