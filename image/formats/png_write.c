/* Writing plain PNG: no gamma, no time and no resolution, so equal pixels give equal files. */
#include "image/io.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

/* Run-length deflate is several times faster than the default, and as small on prints. */
static void write_rows(png_structp png, png_infop info, Image rows, int channels) {
    png_set_IHDR(png, info, (png_uint_32)(rows.width / channels), (png_uint_32)rows.height, 8,
                 channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, channels == 1 ? PNG_FILTER_UP : PNG_FILTER_SUB);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_set_compression_strategy(png, channels == 1 ? Z_RLE : Z_DEFAULT_STRATEGY);
    png_write_info(png, info);
    for (int y = 0; y < rows.height; y++)
        png_write_row(png, image_row(rows, y));
    png_write_end(png, info);
}

/* Only a lack of memory can fail here, and that ends the process as it does in an arena. */
static Bytes encode(Image rows, int channels, Arena *arena) {
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    write_rows(png, info, rows, channels);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
    Bytes file = {arena_copy(arena, data, size), size};
    free(data);
    return file;
}

Bytes image_encode_png(Image image, Arena *arena) {
    return encode(image, 1, arena);
}

Bytes picture_encode_png(Picture picture, Arena *arena) {
    return encode((Image){3 * picture.width, picture.height, picture.pixels}, 3, arena);
}

bool image_write_png(Image image, const char *path, Arena *arena, Error *error) {
    return file_write(path, image_encode_png(image, arena), arena, error);
}

bool picture_write_png(Picture picture, const char *path, Arena *arena, Error *error) {
    return file_write(path, picture_encode_png(picture, arena), arena, error);
}
