/* A WSQ file's segments: each is a marker, its own length, and big-endian fields. */
#include "image/formats/wsq.h"

#include "core/numeric.h"
#include "image/formats/formats.h"

enum {
    END_OF_IMAGE = 0xa1,
    FRAME = 0xa2,
    BLOCK = 0xa3,
    FILTERS = 0xa4,
    QUANTISER = 0xa5,
    CODES = 0xa6,
    RESTART_INTERVAL = 0xa7,
    COMMENT = 0xa8,
    FIRST_RESTART = 0xb0,
    LAST_RESTART = 0xb7,
};

enum { MOST_CODES = 8 };

typedef struct {
    Reader reader;
    Arena *arena;
    Raster *raster;
    bool has_frame, has_quantiser;
    float mean, range; /* grey level = mean + range * sample */
    WsqTables tables;
    WsqCode codes[MOST_CODES];
    const WsqCode *code; /* of the current block */
    WsqBins bins;
} Parser;

/* A decimal exponent and a whole number to divide by it. */
static float read_real(Reader *reader, size_t bytes) {
    int exponent = reader_byte(reader);
    double value = reader_number(reader, bytes);
    for (int i = 0; i < exponent; i++)
        value /= 10;
    return (float)value;
}

static bool read_frame(Parser *parser, Reader *fields, Error *error) {
    if (parser->has_frame)
        return DAMAGED(error, "two frame headers");
    parser->has_frame = true;
    reader_take(fields, 2); /* the scanner's black and white */
    int height = reader_short(fields), width = reader_short(fields);
    parser->mean = read_real(fields, 2);
    parser->range = read_real(fields, 2);
    if (min_int(width, height) < WSQ_LEAST_SIDE)
        return UNSUPPORTED(error, "%d x %d is under %d pixels a side", width, height,
                           WSQ_LEAST_SIDE);
    if (!raster_begin(width, height, parser->arena, parser->raster, error))
        return false;
    parser->bins.capacity = image_area(parser->raster->grey);
    parser->bins.values = NEW(parser->arena, int32_t, parser->bins.capacity);
    return true;
}

static void read_taps(Reader *fields, WsqFilter *filter) {
    for (int i = 0; i < divide_up(filter->length, 2); i++) {
        float sign = reader_byte(fields) ? -1 : 1;
        filter->half[i] = sign * read_real(fields, 4);
    }
}

static bool read_filters(WsqTables *tables, Reader *fields, Error *error) {
    int low = tables->low.length = reader_byte(fields);
    int high = tables->high.length = reader_byte(fields);
    if (min_int(low, high) < 1 || max_int(low, high) > WSQ_MOST_TAPS || (low + high) % 2)
        return DAMAGED(error, "filters of %d and %d taps", low, high);
    read_taps(fields, &tables->low);
    read_taps(fields, &tables->high);
    return true;
}

static void read_quantiser(WsqTables *tables, Reader *fields) {
    tables->centre = read_real(fields, 2);
    for (int i = 0; i < WSQ_SUBBANDS; i++) {
        tables->bin_width[i] = read_real(fields, 2);
        tables->zero_width[i] = read_real(fields, 2);
    }
}

static bool read_codes(Parser *parser, Reader *fields, Error *error) {
    while (reader_left(fields)) {
        int number = reader_byte(fields);
        if (number >= MOST_CODES || !wsq_read_code(fields, &parser->codes[number]))
            return DAMAGED(error, "Huffman table %d is invalid", number);
    }
    return true;
}

static bool read_coded_data(Parser *parser, Error *error) {
    if (!parser->has_frame || !parser->code || !parser->code->symbols.data)
        return DAMAGED(error, "a block comes before the frame header or its Huffman table");
    return wsq_read_bins(&parser->reader, parser->code, parser->arena, &parser->bins, error);
}

static bool read_fields(Parser *parser, int marker, Reader *fields, Error *error) {
    switch (marker) {
    case FRAME:
        return read_frame(parser, fields, error);
    case FILTERS:
        return read_filters(&parser->tables, fields, error);
    case QUANTISER:
        read_quantiser(&parser->tables, fields);
        parser->has_quantiser = true;
        return true;
    case CODES:
        return read_codes(parser, fields, error);
    case BLOCK: {
        int number = reader_byte(fields);
        parser->code = number < MOST_CODES ? &parser->codes[number] : NULL;
        return read_coded_data(parser, error);
    }
    default:
        return true;
    }
}

static bool read_segment(Parser *parser, int marker, Error *error) {
    if (marker >= FIRST_RESTART && marker <= LAST_RESTART)
        return read_coded_data(parser, error);
    if (marker < FRAME || marker > COMMENT)
        return DAMAGED(error, "no known marker at byte %zu", parser->reader.at - 1);
    int length = max_int(reader_short(&parser->reader), 2) - 2;
    Reader fields = {.bytes = reader_take(&parser->reader, (size_t)length), .big_endian = true};
    if (parser->reader.overrun)
        return TRUNCATED(error);
    return read_fields(parser, marker, &fields, error) &&
           (!fields.overrun || DAMAGED(error, "a segment is shorter than its fields"));
}

/* Any number of 255s, and the byte after them; 0 if there is none. */
static int read_marker(Reader *reader) {
    int byte = reader_byte(reader);
    if (byte != 0xff)
        return 0;
    while (byte == 0xff)
        byte = reader_byte(reader);
    return byte;
}

static bool read_segments(Parser *parser, Error *error) {
    read_marker(&parser->reader);
    for (int marker; (marker = read_marker(&parser->reader)) != END_OF_IMAGE;) {
        if (parser->reader.overrun)
            return TRUNCATED(error);
        if (!read_segment(parser, marker, error))
            return false;
    }
    return true;
}

/* The format has no checksum, but damage seldom leaves the number of coefficients right. */
static bool check_complete(const Parser *parser, Error *error) {
    if (!parser->has_frame || !parser->has_quantiser || !parser->tables.low.length)
        return DAMAGED(error, "the frame header or a table is missing");
    Image grey = parser->raster->grey;
    size_t due = wsq_bin_count(&parser->tables, grey.width, grey.height, WSQ_CODED_SUBBANDS);
    return parser->bins.count == due ||
           parser->bins.count ==
               wsq_bin_count(&parser->tables, grey.width, grey.height, WSQ_SUBBANDS) ||
           DAMAGED(error, "%zu coefficients where %zu are due", parser->bins.count, due);
}

KERNEL(restore_levels, (uint8_t *restrict out, Plane plane, float mean, float range),
       (out, plane, mean, range)) {
    for (int i = 0; i < plane_area(plane); i++)
        out[i] = (uint8_t)clamp_float(plane.values[i] * range + mean + 0.5f, 0, 255);
}

bool decode_wsq(Bytes file, Arena *arena, Raster *raster, Error *error) {
    Parser parser = {
        .reader = {.bytes = file, .big_endian = true}, .arena = arena, .raster = raster};
    if (!read_segments(&parser, error) || !check_complete(&parser, error))
        return false;
    Plane plane = wsq_reconstruct(&parser.tables, parser.bins.values, raster->grey.width,
                                  raster->grey.height, arena);
    restore_levels(raster_take_rows(raster, arena), plane, parser.mean, parser.range);
    return true;
}
