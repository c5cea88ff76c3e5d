/* The kinds of plot, and what they share. */
#pragma once

#include "eval/plot/figure.h"
#include "eval/plot/plot.h"

typedef struct {
    Db *db;
    const Results *results;
    const Plot *plot;
    const Block *blocks; /* those to draw */
    int block_count;
    Figure *figure;
    Arena *arena;
} Drawing;

bool draw_tradeoff(const Drawing *drawing, Error *error);  /* ROC and DET */
bool draw_by_score(const Drawing *drawing, Error *error);  /* distributions and rates */
bool draw_intervals(const Drawing *drawing, Error *error); /* EER by system */
bool draw_sweep(const Drawing *drawing, Error *error);

/* A row for each system that is drawn: those of the last block, best first, then any others. */
const Result **drawing_order(const Drawing *drawing, int *count);

/* A system's name, with what a reader must know before comparing it. */
const char *marked_label(const Drawing *drawing, const System *system);

/* The same in two steps, for a label that stands for several systems. */
typedef struct {
    bool stale, other_pairs;
} Marks;

void marks_add(Marks *marks, const Drawing *drawing, const System *system);
const char *with_marks(const char *label, Marks marks, Arena *arena);

/* The distance between ticks that gives about five on an axis of this length: 1, 2 or 5 times a
 * power of ten. */
double tic_step(double length);

/* An axis of rates starts at this multiple of the lowest rate that the counts resolve. */
#define LOG_MARGIN 0.8

/* Makes an axis ('x' or 'y') logarithmic, from just below `lowest` percent to 100. */
void set_percent_log_axis(Figure *figure, char axis, double lowest);

/* Makes an axis run from 0 to a little past the upper end of these rows' EERs, in percent. */
void set_eer_axis(Figure *figure, char axis, const Result *const *rows, int count);

/* A row of data: `position`, then the EER and the ends of its interval in percent. */
void put_eer(Figure *figure, double position, const Result *row);
