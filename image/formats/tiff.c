/* TIFF and BigTIFF through libtiff: the first page that is not a thumbnail. */
#include "core/numeric.h"
#include "image/formats/formats.h"
#include "image/formats/reader.h"

#include <tiffio.h>

typedef struct {
    Reader reader;
    char complaint[256]; /* libtiff's first, which is the cause of any later ones */
} Source;

static tmsize_t on_read(thandle_t source, void *out, tmsize_t count) {
    return (tmsize_t)reader_copy(&((Source *)source)->reader, out, (size_t)count);
}

static toff_t on_seek(thandle_t source, toff_t offset, int whence) {
    Reader *reader = &((Source *)source)->reader;
    size_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? reader->at : reader->bytes.size;
    reader_seek(reader, base + offset);
    return reader->at;
}

static toff_t on_size(thandle_t source) {
    return ((Source *)source)->reader.bytes.size;
}

static int on_close(thandle_t source) {
    (void)source;
    return 0;
}

/* Before version 4.5, libtiff has only process-wide handlers, and passes them no reliable handle.
 */
static _Thread_local Source *being_read;

static void on_error(const char *module, const char *format, va_list list) {
    (void)module;
    if (being_read && !*being_read->complaint)
        vsnprintf(being_read->complaint, sizeof being_read->complaint, format, list);
}

/* Most warnings are about tags, but these codecs only warn when they make up pixels. */
static void on_warning(const char *module, const char *format, va_list list) {
    if (module && (!strncmp(module, "Fax", 3) || !strcmp(module, "JPEGLib") ||
                   !strcmp(module, "PackBitsDecode")))
        on_error(module, format, list);
}

__attribute__((constructor)) static void take_over_messages(void) {
    TIFFSetErrorHandler(on_error);
    TIFFSetWarningHandler(on_warning);
}

static bool explain(const Source *source, Error *error) {
    if (source->reader.overrun)
        return TRUNCATED(error);
    return DAMAGED(error, "%s", *source->complaint ? source->complaint : "unreadable pixels");
}

static int short_tag(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t long_tag(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static bool describe_samples(TIFF *tiff, Raster *raster, Error *error) {
    int format = short_tag(tiff, TIFFTAG_SAMPLEFORMAT);
    int bits = raster->bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE);
    raster->channels = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL);
    raster->big_endian = HOST_IS_BIG_ENDIAN;
    raster->kind = format == SAMPLEFORMAT_IEEEFP ? SAMPLE_FLOAT
                   : format == SAMPLEFORMAT_INT  ? SAMPLE_SIGNED
                                                 : SAMPLE_UNSIGNED;
    if (format > SAMPLEFORMAT_VOID)
        return UNSUPPORTED(error, "complex samples");
    if (bits != 64 && (raster->kind == SAMPLE_FLOAT ? bits != 16 && bits != 32 : bits > 32))
        return UNSUPPORTED(error, "samples of %d bits", bits);
    if (raster->channels > RASTER_MOST_CHANNELS)
        return UNSUPPORTED(error, "%d channels", raster->channels);
    if (raster_packed_row_bytes(raster) * (size_t)raster->grey.height > RASTER_MOST_BYTES ||
        (TIFFIsTiled(tiff) && TIFFTileSize64(tiff) > RASTER_MOST_BYTES))
        return FAIL(error, "too large: over %d bytes of samples", RASTER_MOST_BYTES);
    return true;
}

/* Entries should fill 16 bits, but some writers store 8-bit levels as they are. */
static bool read_palette(TIFF *tiff, Arena *arena, Raster *raster) {
    uint16_t *red, *green, *blue;
    if (raster->bits > 16 || !TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue))
        return false;
    int size = raster->palette_size = 1 << raster->bits, shift = 0;
    for (int i = 0; i < size; i++)
        shift = (red[i] | green[i] | blue[i]) > 255 ? 8 : shift;
    uint8_t *greys = NEW(arena, uint8_t, size);
    for (int i = 0; i < size; i++)
        greys[i] = grey_of_rgb((uint8_t)(red[i] >> shift), (uint8_t)(green[i] >> shift),
                               (uint8_t)(blue[i] >> shift));
    raster->palette = greys;
    raster->kind = SAMPLE_UNSIGNED;
    return true;
}

static Alpha find_alpha(TIFF *tiff, const Raster *raster) {
    uint16_t count = 0, *kinds = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    if (!count || raster->channels - count != colour_count(raster->model))
        return ALPHA_NONE;
    return kinds[0] == EXTRASAMPLE_ASSOCALPHA   ? ALPHA_PREMULTIPLIED
           : kinds[0] == EXTRASAMPLE_UNASSALPHA ? ALPHA_STRAIGHT
                                                : ALPHA_NONE;
}

/* False if the colour space is one that only libtiff can convert. */
static bool describe_colours(TIFF *tiff, Arena *arena, Raster *raster) {
    uint16_t space = raster->channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &space);
    if (space == PHOTOMETRIC_MINISBLACK)
        raster->model = MODEL_GREY;
    else if (space == PHOTOMETRIC_MINISWHITE)
        raster->model = MODEL_WHITE_IS_ZERO;
    else if (space == PHOTOMETRIC_RGB)
        raster->model = MODEL_RGB;
    else if (space == PHOTOMETRIC_SEPARATED)
        raster->model = MODEL_CMYK;
    else if (space == PHOTOMETRIC_PALETTE && read_palette(tiff, arena, raster))
        raster->model = MODEL_PALETTE;
    else
        return false;
    raster->alpha = find_alpha(tiff, raster);
    return raster->channels >= colour_count(raster->model);
}

static bool read_strips(TIFF *tiff, const Raster *raster, uint16_t plane, uint8_t *rows) {
    uint32_t height = (uint32_t)raster->grey.height, step = long_tag(tiff, TIFFTAG_ROWSPERSTRIP);
    for (uint32_t y = 0, count; y < height; y += count) {
        count = step < height - y ? step : height - y;
        tmsize_t size = count * raster->row_bytes;
        if (!count || TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane),
                                           rows + y * raster->row_bytes, size) != size)
            return false;
    }
    return true;
}

static bool read_tiles(TIFF *tiff, const Raster *raster, uint16_t plane, uint8_t *rows,
                       Arena *arena) {
    uint32_t width = long_tag(tiff, TIFFTAG_TILEWIDTH), height = long_tag(tiff, TIFFTAG_TILELENGTH);
    tmsize_t size = TIFFTileSize(tiff), tile_row = TIFFTileRowSize(tiff);
    if (size <= 0)
        return false;
    uint8_t *tile = NEW(arena, uint8_t, size);
    for (int64_t y = 0; y < raster->grey.height; y += height)
        for (int64_t x = 0, at = 0; x < raster->grey.width; x += width, at += tile_row) {
            uint32_t index = TIFFComputeTile(tiff, (uint32_t)x, (uint32_t)y, 0, plane);
            if (at >= raster->row_bytes || TIFFReadEncodedTile(tiff, index, tile, size) != size)
                return false;
            int count = min_int((int)tile_row, (int)(raster->row_bytes - at));
            for (int64_t i = 0; i < height && y + i < raster->grey.height; i++)
                memcpy(rows + (y + i) * raster->row_bytes + at, tile + i * tile_row, (size_t)count);
        }
    return true;
}

static bool read_samples(TIFF *tiff, Arena *arena, Raster *raster) {
    bool planar = short_tag(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    int planes = planar ? raster->channels : 1;
    raster->row_bytes = divide_up(raster->grey.width * raster->bits * raster->channels / planes, 8);
    size_t plane_bytes = (size_t)(raster->row_bytes * raster->grey.height);
    uint8_t *rows = arena_take(arena, plane_bytes * (size_t)planes);
    raster->samples = rows;
    raster->plane_bytes = planar ? plane_bytes : 0;
    for (int plane = 0; plane < planes; plane++, rows += plane_bytes)
        if (TIFFIsTiled(tiff) ? !read_tiles(tiff, raster, (uint16_t)plane, rows, arena)
                              : !read_strips(tiff, raster, (uint16_t)plane, rows))
            return false;
    return true;
}

/* YCbCr, Lab and the like. Asking for the file's own orientation leaves the rows as stored. */
static bool read_as_rgba(TIFF *tiff, Arena *arena, Raster *raster) {
    raster->channels = 4;
    raster->bits = 8;
    raster->kind = SAMPLE_UNSIGNED;
    raster->model = MODEL_RGB;
    raster->alpha = ALPHA_PREMULTIPLIED;
    void *rows = raster_take_rows(raster, arena);
    bool ok =
        TIFFReadRGBAImageOriented(tiff, (uint32_t)raster->grey.width, (uint32_t)raster->grey.height,
                                  rows, raster->orientation, 1);
    if (HOST_IS_BIG_ENDIAN)
        TIFFSwabArrayOfLong(rows, (tmsize_t)image_area(raster->grey));
    return ok;
}

static bool read_page(TIFF *tiff, Source *source, Arena *arena, Raster *raster, Error *error) {
    while (long_tag(tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE && !TIFFLastDirectory(tiff))
        if (!TIFFReadDirectory(tiff))
            return explain(source, error);
    int compression = short_tag(tiff, TIFFTAG_COMPRESSION);
    if (!TIFFIsCODECConfigured((uint16_t)compression))
        return UNSUPPORTED(error, "compression %d, which this libtiff lacks", compression);
    if (!raster_begin(long_tag(tiff, TIFFTAG_IMAGEWIDTH), long_tag(tiff, TIFFTAG_IMAGELENGTH),
                      arena, raster, error) ||
        !describe_samples(tiff, raster, error))
        return false;
    raster->orientation = short_tag(tiff, TIFFTAG_ORIENTATION);
    *source->complaint = 0; /* the tags were good enough */
    bool ok = describe_colours(tiff, arena, raster) ? read_samples(tiff, arena, raster)
                                                    : read_as_rgba(tiff, arena, raster);
    return (ok && !*source->complaint) || explain(source, error);
}

bool decode_tiff(Bytes file, Arena *arena, Raster *raster, Error *error) {
    Source source = {.reader = {.bytes = file}};
    being_read = &source;
    /* Opened for reading, so the write callback is never called. */
    TIFF *tiff = TIFFClientOpen("the file", "rm", &source, on_read, on_read, on_seek, on_close,
                                on_size, NULL, NULL);
    bool ok = tiff ? read_page(tiff, &source, arena, raster, error) : explain(&source, error);
    if (tiff)
        TIFFClose(tiff);
    being_read = NULL;
    return ok;
}
