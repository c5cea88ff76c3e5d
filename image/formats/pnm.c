/* Netpbm: PBM, PGM and PPM, as text (P1 to P3) or bytes (P4 to P6). */
#include "image/formats/formats.h"
#include "image/formats/reader.h"

#include <ctype.h>

enum { MOST_WHITE = 65535, MOST_DIGITS = 12 };

static int peek(const Reader *reader) {
    return reader_left(reader) ? reader->bytes.data[reader->at] : EOF;
}

/* Stops before the line end. */
static void skip_comment(Reader *reader) {
    if (peek(reader) == '#')
        while (peek(reader) != EOF && peek(reader) != '\n' && peek(reader) != '\r')
            reader->at++;
}

/* -1 if something else comes next. */
static int64_t read_decimal(Reader *reader, int most_digits) {
    for (skip_comment(reader); isspace(peek(reader)); skip_comment(reader))
        reader->at++;
    reader->overrun |= peek(reader) == EOF;
    int64_t number = isdigit(peek(reader)) ? 0 : -1;
    for (int i = 0; i < most_digits && isdigit(peek(reader)); i++)
        number = 10 * number + reader_byte(reader) - '0';
    return number;
}

/* PBM's digits need no space between them. */
static bool read_text_samples(Reader *reader, bool bitmap, Arena *arena, Raster *raster,
                              Error *error) {
    size_t count = image_area(raster->grey) * (size_t)raster->channels;
    if (reader_left(reader) < count)
        return TRUNCATED(error);
    uint8_t *out = raster_take_rows(raster, arena);
    for (size_t i = 0; i < count; i++) {
        int64_t sample = read_decimal(reader, bitmap ? 1 : MOST_DIGITS);
        if (reader->overrun)
            return TRUNCATED(error);
        if (sample < 0 || sample > raster->white)
            return DAMAGED(error, "sample %zu is not a number from 0 to %u", i + 1, raster->white);
        if (raster->bits == 16)
            *out++ = (uint8_t)(sample >> 8);
        *out++ = (uint8_t)sample;
    }
    return true;
}

/* One space ends the header. Windows programs write CR LF there, which the length gives away. */
static bool point_at_samples(Reader *reader, Raster *raster, Error *error) {
    size_t row_bytes = raster_packed_row_bytes(raster);
    size_t size = row_bytes * (size_t)raster->grey.height;
    skip_comment(reader);
    int space = reader_byte(reader);
    if (space == '\r' && peek(reader) == '\n' && reader_left(reader) > size)
        reader->at++;
    raster->samples = reader_take(reader, size).data;
    raster->row_bytes = (ptrdiff_t)row_bytes;
    if (reader->overrun)
        return TRUNCATED(error);
    return isspace(space) || DAMAGED(error, "no space after the header");
}

bool decode_pnm(Bytes file, Arena *arena, Raster *raster, Error *error) {
    Reader reader = {.bytes = file};
    reader_take(&reader, 1);
    int type = reader_byte(&reader);
    bool text = type <= '3', bitmap = type == '1' || type == '4';
    int64_t width = read_decimal(&reader, MOST_DIGITS), height = read_decimal(&reader, MOST_DIGITS);
    int64_t white = bitmap ? 1 : read_decimal(&reader, MOST_DIGITS);
    if (reader.overrun)
        return TRUNCATED(error);
    if (width < 0 || height < 0 || white < 1 || white > MOST_WHITE)
        return DAMAGED(error, "the header needs a size, and a maximum from 1 to %d", MOST_WHITE);
    if (!raster_begin(width, height, arena, raster, error))
        return false;
    bool colour = type == '3' || type == '6';
    raster->model = colour ? MODEL_RGB : bitmap ? MODEL_WHITE_IS_ZERO : MODEL_GREY;
    raster->channels = colour_count(raster->model);
    raster->bits = type == '4' ? 1 : white > 255 ? 16 : 8;
    raster->big_endian = true;
    raster->white = (uint32_t)white;
    return text ? read_text_samples(&reader, bitmap, arena, raster, error)
                : point_at_samples(&reader, raster, error);
}
