/* The benchmark: each part times something and adds tables to the report.
 *
 * Times are CPU seconds unless named otherwise. A yardstick is the mean CPU time per image of
 * NBIS's mindtct on the same images in the same run. */
#pragma once

#include "dataset/dataset.h"
#include "enhance/enhancer.h"
#include "eval/table/grid.h"

typedef struct {
    const char *title;
    Grid grid;
} Section;

typedef struct {
    Arena *arena;
    const char *program; /* the ridgebench to time */
    const char *scratch; /* an empty folder */
    Dataset *datasets;
    EnhancerSpec *specs;
    int dataset_count, spec_count;
    int most_images; /* of each dataset, for the parts that time functions */
    double yardstick;
    Section *sections;
    int section_count;
} Bench;

/* Adds a table: a column of text, then columns of numbers up to a NULL. */
Grid *bench_table(Bench *bench, const char *title, const char *const *headings);
#define BENCH_TABLE(bench, title, ...)                                                             \
    bench_table(bench, title, (const char *const[]){__VA_ARGS__, NULL})

/* Two cells: a target, and whether it is met. Both are empty for a target of NULL. */
void target_cells(Grid *grid, const char *target, bool met);

/* As GRID_TEXT or GRID_MARKDOWN. */
void bench_write(const Bench *bench, GridFormat format, FILE *stream);

/* The time that mindtct takes for one image. */
double mindtct_seconds(Image image);

/* From files to templates, and their comparison. Sets the yardstick, which the others need. */
bool bench_pipeline(Bench *bench, Error *error);
bool bench_storage(Bench *bench, Error *error);
bool bench_commands(Bench *bench, Error *error);
