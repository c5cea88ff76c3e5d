/* A grid of plain-text cells, written in any of the table formats with all escaping done here. */
#pragma once

#include "core/arena.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum { GRID_TEXT, GRID_CSV, GRID_JSON, GRID_MARKDOWN, GRID_LATEX, GRID_HTML } GridFormat;

typedef struct {
    const char *heading;
    bool numeric; /* set to the right; in CSV and JSON, its cells must be plain numbers or empty */
} GridColumn;

typedef struct {
    const char **cells;
    int cell_count;
    bool starts_group; /* has a rule or a gap above it */
    const char *title; /* if not NULL, the row is this text across all the columns */
} GridRow;

/* Starts as {arena}. Add the columns, then each row and its cells from the left. */
typedef struct {
    Arena *arena;
    GridColumn *columns;
    GridRow *rows;
    const char **notes;
    int column_count, row_count, note_count;
} Grid;

void grid_column(Grid *grid, const char *heading, bool numeric);
void grid_row(Grid *grid, bool starts_group);

/* Starts a group with a line of its own. Not for CSV or JSON. */
void grid_title(Grid *grid, const char *title);

/* The next cell of the last row; cells that are never added are empty. */
void grid_cell(Grid *grid, const char *text);
#define GRID_CELL(grid, ...) grid_cell(grid, arena_printf((grid)->arena, __VA_ARGS__))

/* A sentence under the table, kept once however often it is added. CSV and JSON have none. */
void grid_note(Grid *grid, const char *text);

/* JSON is an array with an object per row, keyed by heading. LaTeX needs booktabs. HTML is a
 * <table> (classes: `number` on cells, `group` on rows) and a <p class="note"> per note. */
void grid_write(const Grid *grid, GridFormat format, FILE *stream);
