/* The decoders, one for each format. A file has its format's signature when it gets here.
 * They are thread-safe and print nothing. Messages give the cause; the caller names the format. */
#pragma once

#include "image/formats/raster.h"

typedef bool Decoder(Bytes file, Arena *arena, Raster *raster, Error *error);

Decoder decode_bmp, decode_jpeg, decode_jpeg2000, decode_png, decode_pnm, decode_tiff, decode_wsq;

/* The orientation tag in an Exif block, from its byte order mark on; 0 if there is none. */
int exif_orientation(Bytes exif);

#define TRUNCATED(error) FAIL(error, "truncated: the file ends before the image does")
#define DAMAGED(error, ...) FAIL(error, "damaged: " __VA_ARGS__)
#define UNSUPPORTED(error, ...) FAIL(error, "not supported: " __VA_ARGS__)
