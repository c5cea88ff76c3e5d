/* Small files in the formats that the project parses itself, for tests and for the fuzzers' seeds.
 * They share no code with the decoders. */
#pragma once

#include "core/file.h"
#include "image/image.h"

/* A file being put together in an arena; starts as {arena, big_endian}. */
typedef struct {
    Arena *arena;
    bool big_endian;
    uint8_t *data;
    size_t size;
    int spare_bits; /* unfilled, at the low end of the last byte */
} Writer;

/* A number starts at a whole byte; bits are packed high bit first. */
void put_number(Writer *writer, uint64_t number, int bytes);
void put_bits(Writer *writer, uint64_t number, int bits);
void put_bytes(Writer *writer, const void *data, size_t size);
Bytes written(const Writer *writer);

/* Stripes, noise and flat runs, in `levels` evenly spaced greys from black to white. */
Image sample_image(int width, int height, int levels, Arena *arena);

typedef enum { BMP_PLAIN, BMP_RUNS, BMP_MASKS } BmpCoding;

typedef struct {
    int header_bytes, depth;
    BmpCoding coding;
    bool top_down;
} BmpStyle;

/* Every kind that write_bmp knows. */
extern const BmpStyle bmp_styles[];
extern const int bmp_style_count;

/* The palette runs from white to black, so that an index is not its level. */
Bytes write_bmp(Image image, BmpStyle style, Arena *arena);

/* `type` is the digit after the P. */
Bytes write_pnm(Image image, int type, int white, Arena *arena);

/* An Exif block with a resolution unit and an orientation. */
Bytes write_exif(int orientation, bool big_endian, Arena *arena);

typedef struct {
    bool even_taps; /* 2 and 6, else 5 and 3 */
    bool restarts;  /* a restart marker after each subband */
    int bin_tenths; /* the width of a bin, in tenths of a grey level */
} WsqStyle;

/* Like any encoder's, this drops the finest diagonal detail. */
Bytes write_wsq(Image image, WsqStyle style, Arena *arena);
