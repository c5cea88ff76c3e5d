/* The map is read at half size, as a wave from -1 (ridge) to 1 (valley) that is 0 off the mask. */
#include "minutiae/field.h"

#include "core/numeric.h"
#include "image/orientation.h"

enum { HALF_CELL = FIELD_CELL / 2 };

static const float WAVE_SIGMA = 0.7f;        /* half pixels */
static const float ORIENTATION_SIGMA = 0.8f; /* cells */
static const float FREQUENCY_SIGMA = 1.5f;   /* cells */
static const float RAGGED_COHERENCE = 0.1f;
static const float SMOOTH_COHERENCE = 0.6f;

KERNEL(mask_map, (uint8_t *restrict out, const uint8_t *map, const uint8_t *mask, int n),
       (out, map, mask, n)) {
    for (int i = 0; i < n; i++)
        out[i] = mask[i] ? map[i] : 128;
}

static Plane wave_of(Image map, Image mask, Arena *arena) {
    Image masked = image_new(map.width, map.height, arena);
    mask_map(masked.pixels, map.pixels, mask.pixels, map.width * map.height);
    Image half = image_halved(masked, arena);
    Plane wave = plane_from_image(half, image_box(half), arena);
    plane_blur(wave, wave, WAVE_SIGMA, arena);
    return wave;
}

/* Counts, down each column, the edges that the map has to the right and below. */
KERNEL(count_edges,
       (uint8_t *restrict across, uint8_t *restrict down, const uint8_t *map, const uint8_t *mask,
        int width),
       (across, down, map, mask, width)) {
    for (int x = 0; x < width - 1; x++) {
        across[x] += (uint8_t)((map[x] ^ map[x + 1]) & mask[x] & mask[x + 1] & 1);
        down[x] += (uint8_t)((map[x] ^ map[x + width]) & mask[x] & mask[x + width] & 1);
    }
}

/* A row meets 2 |sin| edges per period and a column 2 |cos|, whatever the ridges' width. */
static Plane frequencies_of(Image map, Image mask, Arena *arena) {
    Image across = image_filled(map.width, map.height / FIELD_CELL, 0, arena);
    Image down = image_filled(across.width, across.height, 0, arena);
    for (int y = 0; y < map.height - 1; y++)
        count_edges(image_row(across, y / FIELD_CELL), image_row(down, y / FIELD_CELL),
                    image_row(map, y), image_row(mask, y), map.width);
    Plane edges = plane_new(map.width / FIELD_CELL, across.height, arena);
    Plane area = plane_new(edges.width, edges.height, arena);
    for (int i = 0; i < plane_area(edges); i++) {
        int a = 0, d = 0;
        for (int x = i * FIELD_CELL; x < (i + 1) * FIELD_CELL; x++) {
            a += across.pixels[x];
            d += down.pixels[x];
        }
        edges.values[i] = sqrtf((float)(a * a + d * d));
    }
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++) {
            const uint8_t *at = image_row(mask, y * FIELD_CELL) + x * FIELD_CELL;
            const uint8_t *below = at + PRINT_CELL * mask.width;
            int quarters = (at[0] + at[PRINT_CELL] + below[0] + below[PRINT_CELL]) / 255;
            plane_row(area, y)[x] = (float)(quarters * PRINT_CELL * PRINT_CELL);
        }
    plane_blur(edges, edges, FREQUENCY_SIGMA, arena);
    plane_blur(area, area, FREQUENCY_SIGMA, arena);
    for (int i = 0; i < plane_area(edges); i++)
        edges.values[i] = PI * edges.values[i] / (area.values[i] + 1e-3f);
    return edges;
}

/* The wave and its slope across the ridge, at the cell's centre, are a cosine and a sine. */
static float phase_at(Plane wave, int column, int row, float orientation, float frequency) {
    const float *upper = plane_row(wave, row * HALF_CELL + 1) + column * HALF_CELL + 1;
    const float *lower = upper + wave.width;
    float value = (upper[0] + upper[1] + lower[0] + lower[1]) / 4 - 127.5f;
    float dx = (upper[1] - upper[0] + lower[1] - lower[0]) / 4;
    float dy = (lower[0] - upper[0] + lower[1] - upper[1]) / 4;
    float slope = dy * quick_cos(orientation) - dx * quick_sin(orientation);
    return quick_atan2(-slope, value * frequency);
}

static uint8_t byte_angle(float angle, float turn) {
    return (uint8_t)(int)nearest(angle * (256 / turn));
}

RidgeField field_measure(Image map, Image mask, const Print *print, Arena *arena) {
    Box box = print->bounds;
    RidgeField field = {box.x, box.y, box.width / FIELD_CELL, box.height / FIELD_CELL, NULL};
    field.cells = NEW_ZEROED(arena, FieldCell, field.columns * field.rows);
    ArenaMark mark = arena_mark(arena);
    Plane wave = wave_of(map, mask, arena), frequencies = frequencies_of(map, mask, arena);
    Orientation tensor = orientation_measure(wave, HALF_CELL, arena);
    tensor = orientation_blurred(tensor, ORIENTATION_SIGMA, arena);
    Plane angles = orientation_angles(tensor, arena);
    Plane coherence = orientation_coherence(tensor, arena);
    Image shared =
        image_halved(image_crop(print->quality, box_in_cells(box, PRINT_CELL), arena), arena);
    for (int row = 0, i = 0; row < field.rows; row++)
        for (int column = 0; column < field.columns; column++, i++) {
            if (!image_row(mask, row * FIELD_CELL + HALF_CELL)[column * FIELD_CELL + HALF_CELL])
                continue;
            uint8_t orientation = byte_angle(angles.values[i], PI);
            float frequency = frequencies.values[i];
            float phase = phase_at(wave, column, row, (float)orientation * (PI / 256), frequency);
            float smooth = ramp(coherence.values[i], RAGGED_COHERENCE, SMOOTH_COHERENCE);
            field.cells[i] = (FieldCell){orientation, byte_angle(phase, 2 * PI),
                                         (uint8_t)min_float(frequency / FREQUENCY_UNIT + 0.5f, 255),
                                         (uint8_t)max_float((float)shared.pixels[i] * smooth, 1)};
        }
    arena_release(arena, mark);
    return field;
}

static FieldCell cell_at(const RidgeField *field, int column, int row) {
    if (column < 0 || row < 0 || column >= field->columns || row >= field->rows)
        return (FieldCell){0};
    return field->cells[row * field->columns + column];
}

/* Orientations are averaged as differences from the nearest cell's, which wrap as bytes do. */
Ridges field_at(const RidgeField *field, float x, float y) {
    float u = (x - (float)field->x + 0.5f) / FIELD_CELL - 0.5f, near_u = nearest(u);
    float v = (y - (float)field->y + 0.5f) / FIELD_CELL - 0.5f, near_v = nearest(v);
    int column = (int)near_u, row = (int)near_v;
    FieldCell own = cell_at(field, column, row);
    if (!own.quality)
        return (Ridges){0};
    const FieldCell beside[] = {cell_at(field, column + (u < near_u ? -1 : 1), row),
                                cell_at(field, column, row + (v < near_v ? -1 : 1))};
    const float shares[] = {fabsf(u - near_u), fabsf(v - near_v)};
    float orientation = own.orientation, quality = own.quality;
    for (int i = 0; i < COUNT_OF(beside); i++) {
        int8_t turn = (int8_t)(beside[i].orientation - own.orientation);
        orientation += beside[i].quality ? shares[i] * (float)turn : 0;
        quality += shares[i] * (float)(beside[i].quality - own.quality);
    }
    return (Ridges){wrap_angle(orientation * (PI / 128)) / 2, (float)own.frequency * FREQUENCY_UNIT,
                    quality / 255, true};
}
