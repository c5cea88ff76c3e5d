#include "image/io.h"

#include "core/numeric.h"
#include "image/formats/formats.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t size;
} Signature;

#define STARTS(text)                                                                               \
    { text, sizeof(text) - 1 }

static const struct {
    Signature signature;
    const char *name;
    Decoder *decode;
} FORMATS[] = {
    {STARTS("\x89PNG"), "PNG", decode_png},
    {STARTS("II*\0"), "TIFF", decode_tiff},
    {STARTS("MM\0*"), "TIFF", decode_tiff},
    {STARTS("II+\0"), "BigTIFF", decode_tiff},
    {STARTS("MM\0+"), "BigTIFF", decode_tiff},
    {STARTS("BM"), "BMP", decode_bmp},
    {STARTS("P1"), "PBM", decode_pnm},
    {STARTS("P2"), "PGM", decode_pnm},
    {STARTS("P3"), "PPM", decode_pnm},
    {STARTS("P4"), "PBM", decode_pnm},
    {STARTS("P5"), "PGM", decode_pnm},
    {STARTS("P6"), "PPM", decode_pnm},
    {STARTS("\xff\xd8\xff"), "JPEG", decode_jpeg},
    {STARTS("\0\0\0\x0cjP  "), "JPEG 2000", decode_jpeg2000},
    {STARTS("\xff\x4f\xff\x51"), "JPEG 2000", decode_jpeg2000},
    {STARTS("\xff\xa0"), "WSQ", decode_wsq},
};

/* What is often found under an image's name, by a text within its first bytes. */
static const struct {
    size_t within;
    const char *text, *cause;
} IMPOSTORS[] = {
    {32, "version https://git-lfs", "a Git LFS pointer, not the image: run `git lfs pull`"},
    {512, "<!doctype html", "an HTML page, not an image: the download probably failed"},
    {512, "<html", "an HTML page, not an image: the download probably failed"},
    {512, "<?xml", "an XML document, not an image"},
    {4, "GIF8", "GIF is not supported: convert it to PNG"},
    {16, "WEBPVP8", "WebP is not supported: convert it to PNG"},
    {12, "ftyp", "HEIF and AVIF are not supported: convert it to PNG"},
    {4, "%PDF", "a PDF document, not an image"},
    {4, "PK\3\4", "a ZIP archive, not an image: unpack it"},
    {2, "\x1f\x8b", "compressed with gzip: unpack it"},
    {6, "\x93NUMPY", "a NumPy array: save it as PNG or TIFF"},
    {6, "MATLAB", "a MATLAB file: save it as PNG or TIFF"},
    {5, "1.001", "an ANSI/NIST-ITL record: extract its images"},
    {5, "1.01:", "an ANSI/NIST-ITL record: extract its images"},
};

bool image_check_size(int64_t width, int64_t height, Error *error) {
    if (width < 1 || height < 1)
        return FAIL(error, "the header gives a size of %" PRId64 " x %" PRId64, width, height);
    if (width > IMAGE_MOST_SIDE || height > IMAGE_MOST_SIDE || width * height > IMAGE_MOST_PIXELS)
        return FAIL(error,
                    "too large: %" PRId64 " x %" PRId64
                    " pixels (the limit is %d million pixels, and %d a side)",
                    width, height, IMAGE_MOST_PIXELS / 1000000, IMAGE_MOST_SIDE);
    return true;
}

static bool explain_unknown(Bytes file, Error *error) {
    if (!file.size)
        return FAIL(error, "empty file");
    for (int i = 0; i < COUNT_OF(IMPOSTORS); i++) {
        size_t length = strlen(IMPOSTORS[i].text);
        for (size_t at = 0; at + length <= IMPOSTORS[i].within && at + length <= file.size; at++)
            if (!strncasecmp((const char *)file.data + at, IMPOSTORS[i].text, length))
                return FAIL(error, "%s", IMPOSTORS[i].cause);
    }
    return FAIL(error,
                "not an image in a known format (PNG, TIFF, BMP, PNM, JPEG, JPEG 2000, WSQ)");
}

bool image_decode(Bytes file, Arena *arena, Image *image, Error *error) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        Signature signature = FORMATS[i].signature;
        if (file.size < signature.size || memcmp(file.data, signature.start, signature.size) != 0)
            continue;
        ArenaMark start = arena_mark(arena);
        Raster raster;
        if (FORMATS[i].decode(file, arena, &raster, error) &&
            raster_to_image(&raster, arena, image, error))
            return true;
        arena_release(arena, start);
        return FAIL_IN(error, FORMATS[i].name);
    }
    return explain_unknown(file, error);
}

bool image_read_bytes(const char *path, Arena *arena, Bytes *file, Error *error) {
    return file_read(path, RASTER_MOST_BYTES, arena, file, error);
}

bool image_read(const char *path, Arena *arena, Image *image, Error *error) {
    Bytes file;
    return image_read_bytes(path, arena, &file, error) &&
           (image_decode(file, arena, image, error) || FAIL_IN(error, path));
}
