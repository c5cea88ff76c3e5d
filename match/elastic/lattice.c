#include "match/elastic/lattice.h"

#include <endian.h>
#include <string.h>

static const float CLEAR_QUALITY = 0.6f; /* at which a place has its full weight */

INLINE void find_cells(int32_t *restrict indices, float *restrict dx, float *restrict dy,
                       float *restrict inside, RidgeField field, Places places) {
    for (int i = 0; i < places.count; i++) {
        CellSpot spot = field_spot(field, (Place){places.x[i], places.y[i]});
        dx[i] = spot.offset.x;
        dy[i] = spot.offset.y;
        inside[i] = spot.inside;
        indices[i] = spot.cell;
    }
}

#define CELL_BYTE(cell, member) ((float)((cell) >> 8 * offsetof(FieldCell, member) & 255))

KERNEL(read_waves, (Waves waves, const RidgeField *field, Places places, int32_t *restrict cells),
       (waves, field, places, cells)) {
    find_cells(cells, waves.kx, waves.ky, waves.weight, *field, places);
    for (int i = 0; i < places.count; i++) {
        uint32_t cell;
        memcpy(&cell, &field->cells[cells[i]], sizeof cell);
        cells[i] = (int32_t)le32toh(cell);
    }
#pragma omp simd
    for (int i = 0; i < places.count; i++) {
        float angle = CELL_BYTE(cells[i], orientation) * (PI / 256);
        float frequency = CELL_BYTE(cells[i], frequency) * FREQUENCY_UNIT;
        float kx = -frequency * quick_sin(angle), ky = frequency * quick_cos(angle);
        waves.phase[i] =
            CELL_BYTE(cells[i], phase) * (PI / 128) + kx * waves.kx[i] + ky * waves.ky[i];
        waves.kx[i] = kx;
        waves.ky[i] = ky;
        waves.weight[i] *= ramp(CELL_BYTE(cells[i], quality), 0, 255 * CLEAR_QUALITY);
    }
}

Waves waves_at(const RidgeField *field, Places places, Arena *arena) {
    int n = places.count;
    float *values = NEW(arena, float, 4 * n);
    Waves waves = {values, values + n, values + 2 * n, values + 3 * n};
    ArenaMark mark = arena_mark(arena);
    read_waves(waves, field, places, NEW(arena, int32_t, n));
    arena_release(arena, mark);
    return waves;
}

/* The outer rows and columns lie on the field's edge, where a print has faded out. */
Lattice lattice_new(const RidgeField *field, Arena *arena) {
    int columns = (int)((float)(field->columns * FIELD_CELL) / LATTICE_PITCH) + 1;
    int rows = (int)((float)(field->rows * FIELD_CELL) / LATTICE_PITCH) + 1;
    Lattice lattice = {.columns = columns, .places = places_new(columns * rows, arena)};
    for (int i = 0; i < lattice.places.count; i++) {
        int row = i / columns;
        lattice.places.x[i] = (float)field->x + (float)(i % columns) * LATTICE_PITCH;
        lattice.places.y[i] = (float)field->y + (float)row * LATTICE_PITCH;
    }
    lattice.waves = waves_at(field, lattice.places, arena);
    for (int i = 0; i < lattice.places.count; i++)
        if ((i + 1) % columns < 2 || i < columns || i >= columns * (rows - 1))
            lattice.waves.weight[i] = 0;
    return lattice;
}
