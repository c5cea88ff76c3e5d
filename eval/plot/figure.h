/* A gnuplot script and its data, being written: panels in a grid above one legend.
 * Lengths are in points (1/72 inch). Users' text is escaped here. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

#include <stdio.h>

enum { FONT_POINTS = 9 };

/* Styles from 0 up differ in colour, in dashes and in marker. */
typedef struct {
    const char *label;
    int style;
} LegendEntry;

typedef struct {
    int panels;
    int columns;         /* 0 for whatever suits the number of panels */
    double panel_height; /* 0 for the usual */
    double tic_width;    /* room at the far left for long labels; 0 if they are numbers */
    const char *x_label, *y_label;
    const LegendEntry *legend;
    int legend_count;
    bool legend_markers;
} FigureLayout;

/* Starts with the first four members set. The script reads the file named by its variable `data`.
 */
typedef struct {
    Arena *arena;
    FILE *script, *data;
    const char *title;
    FigureLayout layout;
    double width, height, panel_width, top;
    int panels_begun, data_blocks;
    bool plotting;
} Figure;

/* Fails if there are too many panels to draw. */
bool figure_begin(Figure *figure, FigureLayout layout, Error *error);

/* Starts the next panel. Its `set` commands must come before its first figure_draw. */
void figure_panel(Figure *figure, const char *title);
bool figure_at_left(const Figure *figure);
void figure_set(Figure *figure, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Starts a block of data, under a comment that says what it is. It must get a row. */
void figure_data(Figure *figure, const char *subject, const char *columns);

/* Draws the latest block: the text is what follows the data's name in a plot command. */
void figure_draw(Figure *figure, const char *format, ...) __attribute__((format(printf, 2, 3)));

void figure_end(Figure *figure);

/* gnuplot's words for a style's colour alone, for its line, and for its marker. */
const char *colour_style(int style, Arena *arena);
const char *line_style(int style, Arena *arena);
const char *marker_style(int style, Arena *arena);

/* Roughly, and rather too much. */
double text_width(const char *text);
