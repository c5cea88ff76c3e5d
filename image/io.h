/* Image files. The format is told by content, never by name. */
#pragma once

#include "core/file.h"
#include "image/image.h"

/* Larger images are refused from their header. A full palm at 1000 dpi is 5500 x 8000. */
enum { IMAGE_MOST_PIXELS = 64000000, IMAGE_MOST_SIDE = 16000 };

bool image_check_size(int64_t width, int64_t height, Error *error);

/* Errors from decoding give the cause; those from reading also name the file. */
bool image_decode(Bytes file, Arena *arena, Image *image, Error *error);
bool image_read(const char *path, Arena *arena, Image *image, Error *error);

/* A file's bytes, undecoded, refusing one too large to be an image that we accept. */
bool image_read_bytes(const char *path, Arena *arena, Bytes *file, Error *error);

/* Eight-bit colour for overlays: red, green and blue bytes for each pixel. */
typedef struct {
    int width, height;
    uint8_t *pixels;
} Picture;

Bytes image_encode_png(Image image, Arena *arena);
Bytes picture_encode_png(Picture picture, Arena *arena);
bool image_write_png(Image image, const char *path, Arena *arena, Error *error);
bool picture_write_png(Picture picture, const char *path, Arena *arena, Error *error);
