/* Samples as a file holds them, and the one conversion from those to grey.
 * A decoder undoes the compression and describes what it found; it converts nothing. */
#pragma once

#include "image/io.h"

typedef enum { SAMPLE_UNSIGNED, SAMPLE_SIGNED, SAMPLE_FLOAT } SampleKind;

typedef enum {
    MODEL_GREY,
    MODEL_WHITE_IS_ZERO,
    MODEL_PALETTE,
    MODEL_RGB,
    MODEL_BGR,
    MODEL_CMYK,
    MODEL_INVERTED_CMYK,
} ColourModel;

/* Alpha is the channel after the colours. */
typedef enum { ALPHA_NONE, ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED } Alpha;

enum { RASTER_MOST_CHANNELS = 8, RASTER_MOST_BYTES = 1 << 30 };

typedef struct {
    Image grey;      /* the size, and room for the result */
    ArenaMark start; /* what the arena holds past this is scratch */

    const uint8_t *samples; /* the top row */
    ptrdiff_t row_bytes;    /* negative if rows are stored bottom up */
    size_t plane_bytes;     /* from one channel to the next; 0 if they are interleaved */
    int channels;
    int bits; /* 1 to 32, or 64; samples that are not whole bytes are packed high bit first */
    bool big_endian;
    SampleKind kind;
    uint32_t white; /* if the file states it; 0 otherwise */

    ColourModel model;
    Alpha alpha;
    const uint8_t *palette; /* grey levels */
    int palette_size;
    int orientation; /* as in TIFF and Exif, 1 to 8; anything else is upright */
} Raster;

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* A decoder's first step after the header: checks the size, and starts `raster` as 8-bit grey. */
bool raster_begin(int64_t width, int64_t height, Arena *arena, Raster *raster, Error *error);

/* Bytes in one unpadded row of interleaved channels. */
size_t raster_packed_row_bytes(const Raster *raster);

/* Gives the raster such rows, for the decoder to fill. */
uint8_t *raster_take_rows(Raster *raster, Arena *arena);

/* Releases the scratch. Fails only on an index outside the palette. */
bool raster_to_image(const Raster *raster, Arena *arena, Image *image, Error *error);

static inline int colour_count(ColourModel model) {
    return model >= MODEL_CMYK ? 4 : model >= MODEL_RGB ? 3 : 1;
}

/* ITU-R BT.601 luma. The weights add up to 256, so equal channels keep their level. */
static inline uint8_t grey_of_rgb(uint8_t red, uint8_t green, uint8_t blue) {
    return (uint8_t)((77 * red + 150 * green + 29 * blue + 128) >> 8);
}

/* The product of two fractions of 255. */
static inline uint8_t level_product(int a, int b) {
    return (uint8_t)((a * b + 127) / 255);
}

/* What is transparent shows white paper. */
static inline uint8_t grey_over_white(uint8_t grey, uint8_t alpha) {
    return (uint8_t)(255 - level_product(255 - grey, alpha));
}
