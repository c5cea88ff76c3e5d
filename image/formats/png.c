/* Reading PNG through libpng's classic interface: the simplified one applies gamma. */
#include "image/formats/formats.h"
#include "image/formats/reader.h"

#include <png.h>

typedef struct {
    Reader reader;
    Error *error;
} Source;

static void on_error(png_structp png, const char *message) {
    Source *source = png_get_error_ptr(png);
    (void)(source->reader.overrun ? TRUNCATED(source->error)
                                  : DAMAGED(source->error, "%s", message));
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) {
    (void)png, (void)message;
}

static void on_read(png_structp png, png_bytep out, size_t count) {
    Source *source = png_get_io_ptr(png);
    if (reader_copy(&source->reader, out, count) < count)
        png_error(png, "");
}

static void read_palette(png_structp png, png_infop info, Arena *arena, Raster *raster) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colours, &raster->palette_size);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    uint8_t *greys = NEW(arena, uint8_t, raster->palette_size);
    for (int i = 0; i < raster->palette_size; i++)
        greys[i] = grey_over_white(grey_of_rgb(colours[i].red, colours[i].green, colours[i].blue),
                                   i < alpha_count ? alphas[i] : 255);
    raster->palette = greys;
    raster->model = MODEL_PALETTE;
}

static void describe(png_structp png, png_infop info, Raster *raster) {
    int type = png_get_color_type(png, info);
    raster->channels = png_get_channels(png, info);
    raster->bits = png_get_bit_depth(png, info);
    raster->big_endian = true;
    raster->model = type & PNG_COLOR_MASK_COLOR ? MODEL_RGB : MODEL_GREY;
    raster->alpha = type & PNG_COLOR_MASK_ALPHA ? ALPHA_STRAIGHT : ALPHA_NONE;
    png_bytep exif;
    png_uint_32 exif_size;
    if (png_get_eXIf_1(png, info, &exif_size, &exif))
        raster->orientation = exif_orientation((Bytes){exif, exif_size});
}

static bool read_image(png_structp png, png_infop info, Arena *arena, Raster *raster,
                       Error *error) {
    png_read_info(png, info);
    if (!raster_begin(png_get_image_width(png, info), png_get_image_height(png, info), arena,
                      raster, error))
        return false;
    bool has_palette = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (!has_palette)
        png_set_tRNS_to_alpha(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    describe(png, info, raster);
    if (has_palette)
        read_palette(png, info, arena, raster);
    uint8_t *rows = raster_take_rows(raster, arena);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < raster->grey.height; y++)
            png_read_row(png, rows + y * raster->row_bytes, NULL);
    return true;
}

bool decode_png(Bytes file, Arena *arena, Raster *raster, Error *error) {
    Source source = {{.bytes = file}, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    volatile bool ok = false;
    if (!info)
        ok = FAIL(error, "libpng cannot start");
    else if (!setjmp(png_jmpbuf(png))) {
        png_set_read_fn(png, &source, on_read);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        ok = read_image(png, info, arena, raster, error);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
