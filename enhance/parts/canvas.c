#include "enhance/parts/canvas.h"

#include "core/numeric.h"
#include "core/vector.h"
#include "enhance/parts/sign.h"

_Static_assert((int)TILE == (int)LANES, "a row of a tile is one vector");

static const float GRADIENT_SIGMA = 1; /* px: the blur before gradients are taken */
static const float NOISE_VARIANCE = 4; /* grey levels squared: what levelling does not amplify */

static void find_tiles(Canvas *canvas) {
    const int margin = CANVAS_MARGIN / TILE;
    int columns = canvas->box.width / TILE, rows = canvas->box.height / TILE;
    canvas->tiles = NEW(canvas->job->arena, Tile, columns * rows);
    for (int row = margin; row < rows - margin; row++)
        for (int column = margin; column < columns - margin; column++) {
            Box box = {canvas->box.x + column * TILE, canvas->box.y + row * TILE, TILE, TILE};
            if (print_touches(canvas->job->print, box))
                canvas->tiles[canvas->tile_count++] = (Tile){column, row};
        }
}

/* Sums of the powers 0, 1 and 2 of the grey levels of each tile on the print. */
typedef struct {
    Plane count, sum, squares;
} Moments;

KERNEL(measure_tiles, (Moments moments, const Canvas *canvas, Plane grey),
       (moments, canvas, grey)) {
    for (int i = 0; i < canvas->tile_count; i++) {
        Tile tile = canvas->tiles[i];
        Floats sum = {0}, squares = {0};
        for (int y = 0; y < TILE; y++) {
            Floats row = floats_at(tile_corner(grey, tile) + y * grey.width);
            sum += row;
            squares += row * row;
        }
        *tile_value(moments.count, tile) = TILE * TILE;
        for (int x = 0; x < TILE; x++) {
            *tile_value(moments.sum, tile) += sum[x];
            *tile_value(moments.squares, tile) += squares[x];
        }
    }
}

KERNEL(level_tiles, (const Canvas *canvas, Plane grey, Plane mean, Plane gain),
       (canvas, grey, mean, gain)) {
    for (int i = 0; i < canvas->tile_count; i++) {
        ptrdiff_t at = tile_corner(grey, canvas->tiles[i]) - grey.values;
        for (int y = 0; y < TILE; y++, at += grey.width)
            floats_put(canvas->grey.values + at,
                       (floats_at(grey.values + at) - floats_at(mean.values + at)) *
                           floats_at(gain.values + at));
    }
}

static Plane tiles_zeroed(const Canvas *canvas) {
    return plane_zeroed(canvas->box.width / TILE, canvas->box.height / TILE, canvas->job->arena);
}

static void level_contrast(const Canvas *canvas, float sigma) {
    Arena *arena = canvas->job->arena;
    ArenaMark mark = arena_mark(arena);
    Plane grey = plane_from_image(canvas->job->print->grey, canvas->box, arena);
    Moments moments = {tiles_zeroed(canvas), tiles_zeroed(canvas), tiles_zeroed(canvas)};
    measure_tiles(moments, canvas, grey);
    plane_blur(moments.count, moments.count, sigma / TILE, arena);
    plane_blur(moments.sum, moments.sum, sigma / TILE, arena);
    plane_blur(moments.squares, moments.squares, sigma / TILE, arena);
    Plane mean = moments.sum, gain = moments.squares;
    for (int i = 0; i < plane_area(mean); i++) {
        float share = 1 / max_float(moments.count.values[i], 1e-6f);
        mean.values[i] *= share;
        float variance = moments.squares.values[i] * share - mean.values[i] * mean.values[i];
        gain.values[i] = 1 / sqrtf(max_float(variance, 0) + NOISE_VARIANCE);
    }
    mean = plane_enlarge(mean, TILE, grey.width, grey.height, arena);
    gain = plane_enlarge(gain, TILE, grey.width, grey.height, arena);
    level_tiles(canvas, grey, mean, gain);
    arena_release(arena, mark);
}

Canvas canvas_open(const Enhancement *job, double levelling) {
    Canvas canvas = {.job = job, .box = box_grown(job->print->bounds, CANVAS_MARGIN)};
    canvas.grey = canvas_plane(&canvas);
    find_tiles(&canvas);
    level_contrast(&canvas, (float)levelling);
    show_values(job, "levelled", (Field){canvas.grey, 1, canvas.box}, -2, 2);
    return canvas;
}

Plane canvas_plane(const Canvas *canvas) {
    return plane_zeroed(canvas->box.width, canvas->box.height, canvas->job->arena);
}

Orientation canvas_orientation(const Canvas *canvas, double smoothing) {
    Arena *arena = canvas->job->arena;
    Plane blurred = plane_new(canvas->box.width, canvas->box.height, arena);
    plane_blur(blurred, canvas->grey, GRADIENT_SIGMA, arena);
    Orientation field = orientation_measure(blurred, TILE, arena);
    return orientation_blurred(field, (float)smoothing / TILE, arena);
}

Plane canvas_angles(const Canvas *canvas, double smoothing) {
    Plane angles = orientation_angles(canvas_orientation(canvas, smoothing), canvas->job->arena);
    show_angles(canvas->job, (Field){angles, TILE, canvas->box});
    return angles;
}

static float root_mean_square(const Canvas *canvas, Plane plane) {
    double sum = 0;
    for (int i = 0; i < plane_area(plane); i++)
        sum += plane.values[i] * plane.values[i];
    return (float)sqrt(sum / (canvas->tile_count * TILE * TILE));
}

void canvas_finish(const Canvas *canvas, Plane filtered, Image map) {
    map_from_signs(map, filtered, canvas->box.x, canvas->box.y);
    if (canvas->job->stages) {
        float range = 2 * root_mean_square(canvas, filtered) + 1e-12f;
        show_values(canvas->job, "filtered", (Field){filtered, 1, canvas->box}, -range, range);
    }
}
