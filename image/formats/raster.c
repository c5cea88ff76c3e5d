#include "image/formats/raster.h"

#include "core/numeric.h"
#include "image/formats/samples.h"

#include <string.h>

bool raster_begin(int64_t width, int64_t height, Arena *arena, Raster *raster, Error *error) {
    if (!image_check_size(width, height, error))
        return false;
    *raster = (Raster){.grey = image_new((int)width, (int)height, arena), .channels = 1, .bits = 8};
    raster->start = arena_mark(arena);
    return true;
}

size_t raster_packed_row_bytes(const Raster *raster) {
    return (size_t)divide_up(raster->grey.width * raster->channels * raster->bits, 8);
}

uint8_t *raster_take_rows(Raster *raster, Arena *arena) {
    raster->row_bytes = (ptrdiff_t)raster_packed_row_bytes(raster);
    uint8_t *rows = NEW(arena, uint8_t, raster->row_bytes * raster->grey.height);
    raster->samples = rows;
    return rows;
}

/* One raster on its way to grey, a row at a time. */
typedef struct {
    const Raster *raster;
    Levels colour_levels, alpha_levels;
    double *values;
    Image channels; /* a row for each */
} Conversion;

static uint8_t *read_channel(const Conversion *conversion, int y, int channel, Levels levels) {
    uint8_t *row = image_row(conversion->channels, channel);
    samples_to_levels(conversion->raster, y, channel, levels, conversion->values, row);
    return row;
}

static bool look_up_row(const Conversion *conversion, int y, uint8_t *restrict row) {
    const Raster *raster = conversion->raster;
    const uint8_t *indices = NULL;
    if (raster->bits <= 8)
        indices = read_channel(conversion, y, 0, (Levels){1, 0});
    else
        samples_unpack(raster, y, 0, conversion->values);
    for (int x = 0; x < raster->grey.width; x++) {
        int index = indices ? indices[x] : (int)conversion->values[x];
        if (index >= raster->palette_size)
            return false;
        row[x] = raster->palette[index];
    }
    return true;
}

KERNEL(mix_colours, (uint8_t *restrict row, Image channels, bool blue_first),
       (row, channels, blue_first)) {
    const uint8_t *red = image_row(channels, blue_first ? 2 : 0), *green = image_row(channels, 1);
    const uint8_t *blue = image_row(channels, blue_first ? 0 : 2);
    for (int x = 0; x < channels.width; x++)
        row[x] = grey_of_rgb(red[x], green[x], blue[x]);
}

static void colour_row(const Conversion *conversion, int y, uint8_t *restrict row) {
    ColourModel model = conversion->raster->model;
    Image channels = conversion->channels;
    int colours = colour_count(model);
    for (int channel = 0; channel < colours; channel++)
        read_channel(conversion, y, channel, conversion->colour_levels);
    if (model == MODEL_WHITE_IS_ZERO || model == MODEL_CMYK)
        for (int i = 0; i < colours * channels.width; i++)
            channels.pixels[i] ^= 255;
    if (colours == 1)
        memcpy(row, channels.pixels, (size_t)channels.width);
    else
        mix_colours(row, channels, model == MODEL_BGR);
    for (int x = 0; colours == 4 && x < channels.width; x++)
        row[x] = level_product(row[x], image_row(channels, 3)[x]);
}

static const uint8_t *alpha_row(const Conversion *conversion, int y) {
    int channel = colour_count(conversion->raster->model);
    return read_channel(conversion, y, channel, conversion->alpha_levels);
}

/* Alpha that is zero everywhere is a spare channel that its writer left unset. */
static bool anything_is_visible(const Conversion *conversion) {
    Image grey = conversion->raster->grey;
    for (int y = 0; y < grey.height; y++) {
        const uint8_t *alpha = alpha_row(conversion, y);
        for (int x = 0; x < grey.width; x++)
            if (alpha[x])
                return true;
    }
    return false;
}

KERNEL(blend_row, (uint8_t *restrict row, const uint8_t *alpha, bool premultiplied, int count),
       (row, alpha, premultiplied, count)) {
    for (int x = 0; x < count; x++)
        row[x] = premultiplied ? (uint8_t)min_int(row[x] + 255 - alpha[x], 255)
                               : grey_over_white(row[x], alpha[x]);
}

static void lay_over_white(Conversion *conversion) {
    const Raster *raster = conversion->raster;
    conversion->alpha_levels =
        samples_find_levels(raster, colour_count(raster->model), 1, conversion->values);
    if (!anything_is_visible(conversion))
        return;
    for (int y = 0; y < raster->grey.height; y++)
        blend_row(image_row(raster->grey, y), alpha_row(conversion, y),
                  raster->alpha == ALPHA_PREMULTIPLIED, raster->grey.width);
}

static bool fill_grey(const Raster *raster, Arena *arena) {
    int colours = colour_count(raster->model);
    Conversion conversion = {.raster = raster,
                             .values = NEW(arena, double, raster->grey.width),
                             .channels = image_new(raster->grey.width, colours + 1, arena)};
    conversion.colour_levels = samples_find_levels(raster, 0, colours, conversion.values);
    for (int y = 0; y < raster->grey.height; y++)
        if (raster->model != MODEL_PALETTE)
            colour_row(&conversion, y, image_row(raster->grey, y));
        else if (!look_up_row(&conversion, y, image_row(raster->grey, y)))
            return false;
    if (raster->alpha != ALPHA_NONE)
        lay_over_white(&conversion);
    return true;
}

/* An image of only 0 and 1 is a binary map. */
static void stretch_binary(Image image) {
    size_t area = image_area(image);
    for (size_t i = 0; i < area; i++)
        if (image.pixels[i] > 1)
            return;
    for (size_t i = 0; i < area; i++)
        image.pixels[i] = image.pixels[i] ? 255 : 0;
}

/* Reuses the stored image's memory. */
static Image turn_upright(Image stored, int orientation, Arena *arena) {
    if (orientation < 2 || orientation > 8)
        return stored;
    bool transposed = orientation >= 5;
    bool last_column_first = orientation == 2 || orientation == 3 || orientation >= 7;
    bool last_row_first = orientation == 3 || orientation == 4 || orientation / 2 == 3;
    Image copy = image_crop(stored, image_box(stored), arena);
    Image upright = transposed ? (Image){stored.height, stored.width, stored.pixels} : stored;
    for (int y = 0; y < copy.height; y++) {
        const uint8_t *row = image_row(copy, last_row_first ? copy.height - 1 - y : y);
        for (int x = 0; x < copy.width; x++)
            image_row(upright, transposed ? x : y)[transposed ? y : x] =
                row[last_column_first ? copy.width - 1 - x : x];
    }
    return upright;
}

bool raster_to_image(const Raster *raster, Arena *arena, Image *image, Error *error) {
    if (!fill_grey(raster, arena))
        return FAIL(error, "damaged: a pixel lies outside the palette");
    stretch_binary(raster->grey);
    *image = turn_upright(raster->grey, raster->orientation, arena);
    arena_release(arena, raster->start);
    return true;
}
