#include "enhance/parts/stencil.h"

#include "core/numeric.h"

#include <string.h>

enum {
    DIRECTIONS = 32, /* in half a turn: the angles to which a mask is turned */
    GRID_SIDE = 2 * CANVAS_MARGIN + 1,
};

/* Half a tile at a time, so that the sums fit the registers of narrow vectors too. */
KERNEL(weigh_tile, (float *out, const float *in, ptrdiff_t width, Stencil stencil),
       (out, in, width, stencil)) {
    enum { ROWS = TILE / 2 };
    for (int top = 0; top < TILE; top += ROWS, in += ROWS * width, out += ROWS * width) {
        float sums[ROWS][TILE] = {0};
        for (int tap = 0; tap < stencil.count; tap++)
            for (int y = 0; y < ROWS; y++)
#pragma omp simd
                for (int x = 0; x < TILE; x++)
                    sums[y][x] += stencil.weights[tap] * in[stencil.offsets[tap] + y * width + x];
        for (int y = 0; y < ROWS; y++)
            memcpy(out + y * width, sums[y], sizeof sums[y]);
    }
}

void stencil_apply(Plane out, Plane in, Tile tile, Stencil stencil) {
    weigh_tile(tile_corner(out, tile), tile_corner(in, tile), in.width, stencil);
}

/* Shares a weight among the four pixels around a point. */
static void spread(float grid[GRID_SIDE][GRID_SIDE], float x, float y, float weight) {
    int column = (int)x, row = (int)y;
    float right = x - (float)column, down = y - (float)row;
    grid[row][column] += weight * (1 - right) * (1 - down);
    grid[row][column + 1] += weight * right * (1 - down);
    grid[row + 1][column] += weight * (1 - right) * down;
    grid[row + 1][column + 1] += weight * right * down;
}

/* For planes that are `width` values wide. */
static Stencil turn_mask(LineMask mask, float angle, int width, Arena *arena) {
    float grid[GRID_SIDE][GRID_SIDE] = {0}, c = cosf(angle), s = sinf(angle);
    float total = 0;
    for (int i = -mask.reach; i <= mask.reach; i++) {
        float weight = expf((float)(-i * i) / (2 * mask.sigma * mask.sigma));
        total += weight;
        for (const Line *line = mask.lines; line < mask.lines + mask.line_count; line++)
            spread(grid, CANVAS_MARGIN + (float)i * c - line->across * s,
                   CANVAS_MARGIN + (float)i * s + line->across * c, line->gain * weight);
    }
    int most = 4 * mask.line_count * (2 * mask.reach + 1);
    Stencil stencil = {0, NEW(arena, int, most), NEW(arena, float, most)};
    for (int y = 0; y < GRID_SIDE; y++)
        for (int x = 0; x < GRID_SIDE; x++)
            if (grid[y][x] != 0) {
                stencil.offsets[stencil.count] = (y - CANVAS_MARGIN) * width + x - CANVAS_MARGIN;
                stencil.weights[stencil.count++] = grid[y][x] / total;
            }
    return stencil;
}

static Plane filter_turned(const Canvas *canvas, Plane in, Plane angles, LineMask mask,
                           float turn) {
    Stencil stencils[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++)
        stencils[i] =
            turn_mask(mask, turn + (float)i * PI / DIRECTIONS, in.width, canvas->job->arena);
    Plane out = canvas_plane(canvas);
    for (int i = 0; i < canvas->tile_count; i++) {
        Tile tile = canvas->tiles[i];
        int direction = (int)nearest(*tile_value(angles, tile) * (DIRECTIONS / PI));
        stencil_apply(out, in, tile, stencils[direction % DIRECTIONS]);
    }
    return out;
}

Plane filter_along_ridges(const Canvas *canvas, Plane in, Plane angles, LineMask mask) {
    return filter_turned(canvas, in, angles, mask, 0);
}

KERNEL(keep_lesser, (float *restrict values, const float *others, int n), (values, others, n)) {
    for (int i = 0; i < n; i++)
        values[i] = min_float(values[i], others[i]);
}

Plane filter_both_sides(const Canvas *canvas, Plane in, Plane angles, LineMask mask) {
    Plane one = filter_turned(canvas, in, angles, mask, 0);
    Plane other = filter_turned(canvas, in, angles, mask, PI);
    keep_lesser(one.values, other.values, plane_area(one));
    return one;
}
