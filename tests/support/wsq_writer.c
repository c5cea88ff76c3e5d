/* A slow, literal WSQ encoder: short filters, one bin width and a fixed code. */
#include "core/numeric.h"
#include "tests/support/writers.h"

#include <stdlib.h>

enum { MEAN = 128, SUBBANDS = 64, CODED_SUBBANDS = 60, SHORT_CODES = 200, SYMBOLS = 254 };

/* Analysis filters: band[k] is the sum of taps[i] * signal[2k + first + i] / sqrt(2). */
typedef struct {
    int length, first;
    double taps[6];
} Filter;

static const Filter FILTERS[2][2] = {
    {{5, -2, {-0.25, 0.5, 1.5, 0.5, -0.25}}, {3, 0, {-0.5, 1, -0.5}}},
    {{2, 0, {1, 1}}, {6, -2, {-0.125, -0.125, 1, -1, 0.125, 0.125}}},
};

typedef struct {
    int width, height;
    double *values;
} Band;

typedef struct {
    WsqStyle style;
    Writer file, bits;
    int subband, zeros;
} Encoder;

static int mirrored(int at, int length, bool even_taps) {
    while (at < 0 || at >= length)
        at = at < 0 ? -even_taps - at : 2 * (length - 1) + even_taps - at;
    return at;
}

/* One half of each row, transposed, so that a second call halves the columns. */
static Band halve(const Encoder *encoder, Band in, bool high) {
    const Filter *filter = &FILTERS[encoder->style.even_taps][high];
    Band out = {in.height, (in.width + !high) / 2, NULL};
    out.values = NEW_ZEROED(encoder->file.arena, double, out.width *out.height);
    for (int y = 0; y < in.height; y++)
        for (int k = 0; k < out.height; k++)
            for (int i = 0; i < filter->length; i++) {
                int x = mirrored(2 * k + filter->first + i, in.width, encoder->style.even_taps);
                out.values[k * out.width + y] +=
                    filter->taps[i] * M_SQRT1_2 * in.values[y * in.width + x];
            }
    return out;
}

/* The first symbols have codes of 8 bits, and the rest of 12. */
static void put_symbol(Encoder *encoder, int symbol, int number, int number_bits) {
    int rank = symbol - 1;
    if (rank < SHORT_CODES)
        put_bits(&encoder->bits, (uint64_t)rank, 8);
    else
        put_bits(&encoder->bits, (uint64_t)(16 * SHORT_CODES + rank - SHORT_CODES), 12);
    put_bits(&encoder->bits, (uint64_t)number, number_bits);
}

static void flush_zeros(Encoder *encoder) {
    int run = encoder->zeros;
    if (run > 100)
        put_symbol(encoder, run > 255 ? 106 : 105, run, run > 255 ? 16 : 8);
    else if (run)
        put_symbol(encoder, run, 0, 0);
    encoder->zeros = 0;
}

static void put_bin(Encoder *encoder, int bin) {
    if (bin == 0) {
        encoder->zeros++;
        return;
    }
    flush_zeros(encoder);
    if (bin >= -73 && bin <= 74)
        put_symbol(encoder, bin + 180, 0, 0);
    else
        put_symbol(encoder, (abs(bin) > 255 ? 103 : 101) + (bin < 0), abs(bin),
                   abs(bin) > 255 ? 16 : 8);
}

static void flush_bits(Encoder *encoder) {
    flush_zeros(encoder);
    put_bits(&encoder->bits, 0xff, encoder->bits.spare_bits);
    for (size_t i = 0; i < encoder->bits.size; i++) {
        put_number(&encoder->file, encoder->bits.data[i], 1);
        put_number(&encoder->file, 0, encoder->bits.data[i] == 0xff);
    }
    encoder->bits.size = 0;
}

static void put_segment(Writer *file, int marker, int field_bytes) {
    put_number(file, 0xff00U | (unsigned)marker, 2);
    put_number(file, 2 + (uint64_t)field_bytes, 2);
}

/* The usual three blocks start at subbands 0, 19 and 52. */
static void put_subband(Encoder *encoder, Band band) {
    int subband = encoder->subband++;
    if (subband == 0 || subband == 19 || subband == 52) {
        flush_bits(encoder);
        put_segment(&encoder->file, 0xa3, 1);
        put_number(&encoder->file, 0, 1);
    } else if (encoder->style.restarts && subband < CODED_SUBBANDS) {
        flush_bits(encoder);
        put_number(&encoder->file, 0xffb0U + (unsigned)subband % 8, 2);
    }
    for (int i = 0; subband < CODED_SUBBANDS && i < band.width * band.height; i++)
        put_bin(encoder, (int)lround(10 * band.values[i] / encoder->style.bin_tenths));
}

/* Whether the band at (x, y), among the 2^depth x 2^depth in order of frequency, is split. */
static bool is_split(int depth, int x, int y) {
    if (depth == 2)
        return x + y <= 1;
    return depth == 4 ? x + y == 0 : depth < 4;
}

static void put_band(Encoder *encoder, Band band, int depth, int x, int y) {
    if (!is_split(depth, x, y)) {
        put_subband(encoder, band);
        return;
    }
    for (int down = 0; down < 2; down++)
        for (int across = 0; across < 2; across++)
            put_band(encoder,
                     halve(encoder, halve(encoder, band, across ^ (x % 2)), down ^ (y % 2)),
                     depth + 1, 2 * x + across, 2 * y + down);
}

static void put_real(Writer *file, int whole, int decimals) {
    put_number(file, (uint64_t)decimals, 1);
    put_number(file, (uint64_t)whole, 2);
}

/* The file holds the second half of each impulse response, which is the first half of the taps. */
static void put_filters(Writer *file, const Filter filters[2]) {
    put_segment(file, 0xa4, 2 + 6 * ((filters[0].length + 1) / 2 + (filters[1].length + 1) / 2));
    for (int band = 0; band < 2; band++)
        put_number(file, (uint64_t)filters[band].length, 1);
    for (int band = 0; band < 2; band++)
        for (int i = (filters[band].length - 1) / 2; i >= 0; i--) {
            put_number(file, filters[band].taps[i] < 0, 1);
            put_number(file, 9, 1);
            put_number(file, (uint64_t)lround(1e9 * M_SQRT1_2 * fabs(filters[band].taps[i])), 4);
        }
}

static void put_tables(Writer *file, WsqStyle style) {
    put_filters(file, FILTERS[style.even_taps]);
    put_segment(file, 0xa5, 3 + 6 * SUBBANDS);
    put_real(file, 5, 1);
    for (int i = 0; i < 2 * SUBBANDS; i++)
        put_real(file, i / 2 < CODED_SUBBANDS ? style.bin_tenths : 0, 1);
    put_segment(file, 0xa6, 1 + 16 + SYMBOLS);
    put_bytes(file, (uint8_t[17]){[8] = SHORT_CODES, [12] = SYMBOLS - SHORT_CODES}, 17);
    for (uint64_t symbol = 1; symbol <= SYMBOLS; symbol++)
        put_number(file, symbol, 1);
}

static void put_frame(Writer *file, Image image) {
    put_segment(file, 0xa2, 15);
    put_number(file, 0x00ff, 2);
    put_number(file, (uint64_t)image.height, 2);
    put_number(file, (uint64_t)image.width, 2);
    put_real(file, MEAN, 0);
    put_real(file, 1, 0);
    put_number(file, 0, 3);
}

Bytes write_wsq(Image image, WsqStyle style, Arena *arena) {
    Encoder encoder = {style, .file = {.arena = arena, .big_endian = true},
                       .bits = {.arena = arena}};
    Band band = {image.width, image.height, NEW(arena, double, image_area(image))};
    for (size_t i = 0; i < image_area(image); i++)
        band.values[i] = image.pixels[i] - MEAN;
    put_number(&encoder.file, 0xffa0, 2);
    put_segment(&encoder.file, 0xa8, 4);
    put_bytes(&encoder.file, "test", 4);
    put_tables(&encoder.file, style);
    put_frame(&encoder.file, image);
    put_band(&encoder, band, 0, 0, 0);
    flush_bits(&encoder);
    put_number(&encoder.file, 0xffa1, 2);
    return written(&encoder.file);
}
