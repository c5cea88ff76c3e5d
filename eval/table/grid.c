#include "eval/table/grid.h"

#include <string.h>

void grid_column(Grid *grid, const char *heading, bool numeric) {
    *APPEND(grid->arena, grid->columns, grid->column_count) = (GridColumn){heading, numeric};
}

void grid_row(Grid *grid, bool starts_group) {
    *APPEND(grid->arena, grid->rows, grid->row_count) = (GridRow){.starts_group = starts_group};
}

void grid_title(Grid *grid, const char *title) {
    grid_row(grid, true);
    grid->rows[grid->row_count - 1].title = title;
}

void grid_cell(Grid *grid, const char *text) {
    GridRow *row = &grid->rows[grid->row_count - 1];
    *APPEND(grid->arena, row->cells, row->cell_count) = text;
}

void grid_note(Grid *grid, const char *text) {
    for (int i = 0; i < grid->note_count; i++)
        if (strcmp(grid->notes[i], text) == 0)
            return;
    *APPEND(grid->arena, grid->notes, grid->note_count) = text;
}
