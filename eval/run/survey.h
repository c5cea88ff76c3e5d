/* What a run learns about a dataset's files before it enhances any. */
#pragma once

#include "eval/run/crew.h"

typedef struct {
    const Sample *sample;
    Hash content;
    double scale;      /* 0 until survey_scale */
    const char *cause; /* why it is unreadable; NULL while nothing says so */
    Image decoded;     /* kept from measuring the scale; mostly empty */
} Item;

typedef struct {
    const Dataset *dataset;
    Item *items; /* one for each sample */
    int count;
    const char *scale_origin;
} Survey;

/* Hashes every file. Causes and decoded images live in the workers' `kept` arenas. */
bool survey_read(Crew *crew, const Dataset *dataset, Arena *arena, Survey *survey, Error *error);

/* False, recording the cause in the item, if it is unreadable, changed after it was hashed, or
 * would be too large at its scale. */
bool item_decode(Item *item, Worker *worker, Image *image);

/* Sets each item's scale, as dataset_scales describes. `db`, which may be NULL, remembers what was
 * measured. Decoded images are kept while `spare_bytes` lasts. */
bool survey_scale(Crew *crew, Survey *survey, double dpi, Db *db, int64_t *spare_bytes,
                  Arena *arena, Error *error);

/* The scale of all its readable images; 0 if they differ. */
double survey_common_scale(const Survey *survey);
