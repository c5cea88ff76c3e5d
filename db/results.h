/* Reading finished experiments. Everything that is loaded lives in the caller's arena. */
#pragma once

#include "core/file.h"
#include "core/hash.h"
#include "db/db.h"

typedef enum { ORIGIN_BUILT_IN, ORIGIN_FOLDER, ORIGIN_COMMAND, ORIGIN_IMPORTED } Origin;

/* Processor seconds for one image or one comparison, on average; 0 if unknown. */
typedef struct {
    double shared; /* decoding, scale, mask and quality, which all methods share */
    double enhance, extract, compare;
} Times;

/* No text is NULL. What imported scores cannot know is "" or 0. */
typedef struct {
    int64_t id;
    const char *dataset; /* unique in the database */
    const char *source;  /* the absolute path of its folder or manifest */
    bool synthetic;
    /* Equal for experiments with the same images, labels, scale, pairs, mask and extractor. Only
     * those may be compared, and only under one version of a matcher. 0 for imported scores. */
    Hash conditions;

    Origin origin;
    const char *enhancer; /* the shortest SPEC, or the user's NAME */
    const char *resolved; /* the SPEC in full, or the user's folder, command or score files */
    const char *matcher;
    int enhancer_version, matcher_version, print_version, extractor_version;

    const char *protocol;       /* "all" or "fvc" */
    int64_t genuine, impostor;  /* numbers of scores */
    int64_t impostors_possible; /* more than `impostor` if they were sampled */
    int images, fingers;        /* 0 if the scores came without them */
    int failed;                 /* images that gave no template, and stay in the counts */
    int left_out;               /* unreadable images, which are in no other count */
    double scale;               /* working pixels per original pixel; 0 if images differ in it */
    const char *scale_origin;   /* "measured", "given" or "manifest" */

    Times times;
    const char *command, *build; /* the command line and the program that made it */
    const char *finished_at;     /* UTC, as 2024-12-31 23:59:59 */
    int64_t recency;             /* higher for one that a run asked for later */
} Experiment;

/* The latest finished experiment for each dataset, enhancer and matcher, as in the `scores` view:
 * in order of dataset name, then as they were first run. */
bool db_experiments(Db *db, Arena *arena, Experiment **experiments, int *count, Error *error);

typedef struct {
    const char *name; /* relative to the dataset */
    const char *path; /* absolute, where it was last seen; "" for imported scores */
    int finger;       /* from 0, below the experiment's `fingers`; -1 if unknown */
    const char *finger_name, *impression;
    Hash content;      /* of the file's bytes; 0 for imported scores */
    int width, height; /* of the original */
    double scale;
    Hash template_key;   /* for db_template; 0 for imported scores */
    int minutiae;        /* how many */
    int reading;         /* how a user's output was taken; see eval/run/output.h */
    const char *failure; /* why it gave no template; NULL if it gave one */
} StoredImage;

/* As many as experiment->images. */
bool db_images(Db *db, const Experiment *experiment, Arena *arena, StoredImage **images,
               Error *error);

/* For template_unpack. Its size is 0 if the image failed before extraction. */
bool db_template(Db *db, Hash template_key, Arena *arena, Bytes *packed, Error *error);

/* A user's method cannot be run again just to be shown, so its ridge maps are kept for this many of
 * a dataset's images: those whose contents hash lowest. */
enum { SHOWN_IMAGES = 3 };

/* A PNG at the working scale. Its size is 0 if none was kept. */
bool db_map(Db *db, Hash template_key, Arena *arena, Bytes *png, Error *error);

typedef struct {
    const char *name, *cause;
} LeftOut;

/* As many as experiment->left_out. */
bool db_left_out(Db *db, const Experiment *experiment, Arena *arena, LeftOut **left_out,
                 Error *error);

/* Parallel arrays, 17 bytes a score. A run's are in order of probe, then gallery, with
 * probe < gallery; imported ones keep the order in which they came. */
typedef struct {
    int64_t count;
    int32_t *probe, *gallery; /* indices of the experiment's images; NULL if it has none */
    bool *genuine;
    double *value; /* higher is more alike */
} Scores;

bool db_scores(Db *db, const Experiment *experiment, Arena *arena, Scores *scores, Error *error);
