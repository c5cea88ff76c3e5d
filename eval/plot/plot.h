/* Results as figures, drawn by gnuplot. Each dataset gets a panel, and a system looks the same in
 * all of them. */
#pragma once

#include "eval/stats/results.h"

typedef enum {
    PLOT_ROC,    /* genuine acceptance against a logarithmic FMR */
    PLOT_DET,    /* FNMR against FMR on normal-deviate axes */
    PLOT_SCORES, /* genuine and impostor distributions, a panel for each experiment */
    PLOT_RATES,  /* FMR and FNMR against the threshold, a panel for each experiment */
    PLOT_EER,    /* each system's EER with its interval */
    PLOT_SWEEP,  /* EER against a parameter of an enhancer */
} PlotKind;

typedef enum { PLOT_PNG, PLOT_SVG, PLOT_PDF } PlotFormat;

typedef struct {
    PlotKind kind;
    const char *title;     /* NULL for none */
    const char *parameter; /* of a sweep; NULL for the only one that varies */
    bool means_only;       /* just the panel of the mean over datasets, if there is one */
} Plot;

/* Whether all the systems, three at least, are one enhancer at values of one parameter. */
bool results_are_sweep(const Results *results, Arena *arena);

/* The picture, in memory. Without gnuplot, the message says what to install. */
bool plot_render(Db *db, const Results *results, const Plot *plot, PlotFormat format, Arena *arena,
                 Bytes *picture, Error *error);

/* By the extension. */
bool plot_format_of(const char *path, PlotFormat *format, Error *error);

/* The same into a .png, .svg or .pdf file, whole or not at all. With `keep`, the data and a script
 * that draws them again go beside it as NAME.dat and NAME.gp, even if gnuplot is missing. */
bool plot_write(Db *db, const Results *results, const Plot *plot, const char *path, bool keep,
                Arena *arena, Error *error);
