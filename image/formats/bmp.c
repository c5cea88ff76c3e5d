/* Windows and OS/2 bitmaps: 1 to 32 bits, palettes, channel masks and run lengths. */
#include "core/numeric.h"
#include "image/formats/formats.h"
#include "image/formats/reader.h"

#include <stdlib.h>

/* Sizes in bytes. */
enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, ALPHA_MASK_HEADER = 56 };
enum { LONGEST_HEADER = 124 };

enum { PLAIN = 0, RLE8 = 1, RLE4 = 2, MASKS = 3, MASKS_WITH_ALPHA = 6 };
enum { END_OF_ROW = 0, END_OF_BITMAP = 1, MOVE = 2 };

typedef struct {
    uint32_t pixels_at, size, compression;
    int64_t width, height; /* a negative height means top row first */
    int depth;
    uint32_t masks[4]; /* red, green, blue, alpha */
} Header;

static bool has_masks(const Header *header) {
    return header->compression == MASKS || header->compression == MASKS_WITH_ALPHA;
}

/* Leaves the reader at the palette. Masks follow a 40-byte header, and are part of longer ones. */
static void read_masks(Reader *reader, Header *header) {
    if (has_masks(header)) {
        bool alpha = header->size >= ALPHA_MASK_HEADER || header->compression == MASKS_WITH_ALPHA;
        reader_seek(reader, FILE_HEADER + INFO_HEADER);
        for (int i = 0; i < 3 + alpha; i++)
            header->masks[i] = reader_number(reader, 4);
    } else
        memcpy(header->masks, (uint32_t[]){0x7c00, 0x03e0, 0x001f, 0}, sizeof header->masks);
    if (reader->at < FILE_HEADER + (size_t)header->size)
        reader_seek(reader, FILE_HEADER + (size_t)header->size);
}

static Header read_header(Reader *reader) {
    Header header = {0};
    reader_seek(reader, FILE_HEADER - 4);
    header.pixels_at = reader_number(reader, 4);
    header.size = reader_number(reader, 4);
    size_t side_bytes = header.size == CORE_HEADER ? 2 : 4;
    header.width = (int32_t)reader_number(reader, side_bytes);
    header.height = (int32_t)reader_number(reader, side_bytes);
    reader_take(reader, 2); /* planes */
    header.depth = reader_short(reader);
    if (header.size >= INFO_HEADER) {
        header.compression = reader_number(reader, 4);
    }
    read_masks(reader, &header);
    return header;
}

static bool check_header(const Reader *reader, const Header *header, Error *error) {
    int depth = header->depth;
    if (header->size > LONGEST_HEADER || (!reader->overrun && header->size < CORE_HEADER))
        return DAMAGED(error, "a header of %u bytes", header->size);
    if (reader->overrun || header->pixels_at > reader->bytes.size)
        return TRUNCATED(error);
    if (header->pixels_at < reader->at)
        return DAMAGED(error, "the pixels start inside the header");
    if (depth != 24 && (depth > 32 || __builtin_popcount((unsigned)depth) != 1))
        return UNSUPPORTED(error, "%d bits a pixel", depth);
    bool known = header->compression == PLAIN || (header->compression == RLE8 && depth == 8) ||
                 (header->compression == RLE4 && depth == 4) || (has_masks(header) && depth >= 16);
    return known || UNSUPPORTED(error, "compression %u at %d bits", header->compression, depth);
}

/* Scanners often leave the palette out of a grey image; its samples are then levels. */
static void read_palette(Reader *reader, const Header *header, Arena *arena, Raster *raster) {
    size_t entry_bytes = header->size == CORE_HEADER ? 3 : 4;
    size_t room = (header->pixels_at - reader->at) / entry_bytes, full = (size_t)1 << header->depth;
    size_t size = room < full ? room : full;
    uint8_t *greys = NEW(arena, uint8_t, size);
    for (size_t i = 0; i < size; i++) {
        const uint8_t *colour = reader_take(reader, entry_bytes).data;
        greys[i] = grey_of_rgb(colour[2], colour[1], colour[0]);
    }
    raster->model = size ? MODEL_PALETTE : MODEL_GREY;
    raster->palette = greys;
    raster->palette_size = (int)size;
}

/* `count` pixels from (*x, y), cycling through the packed ones in `source`. Some writers encode the
 * rows' padding too, so pixels past the right edge are dropped. */
static void put_run(Image indices, int *x, int y, int count, Bytes source, int depth) {
    uint8_t *row = image_row(indices, y);
    for (int i = 0; i < count && *x < indices.width; i++) {
        size_t at = source.size == 1 ? 0 : (size_t)(i * depth / 8);
        row[(*x)++] =
            (uint8_t)(depth == 8 ? source.data[at] : source.data[at] >> (i % 2 ? 0 : 4) & 15);
    }
}

/* Pixels that the runs skip keep the first colour. */
static bool expand_runs(Reader *reader, int depth, Image indices) {
    for (int x = 0, y = 0; y < indices.height && (y < indices.height - 1 || x < indices.width);) {
        int count = reader_byte(reader);
        uint8_t code = (uint8_t)reader_byte(reader);
        if (reader->overrun || (!count && code == END_OF_BITMAP))
            break;
        if (count)
            put_run(indices, &x, y, count, (Bytes){&code, 1}, depth);
        else if (code == END_OF_ROW)
            x = 0, y++;
        else if (code == MOVE) {
            x = min_int(x + reader_byte(reader), indices.width);
            y += reader_byte(reader);
        } else {
            Bytes literal = reader_take(reader, 2 * (size_t)divide_up(code * depth, 16));
            put_run(indices, &x, y, reader->overrun ? 0 : code, literal, depth);
        }
    }
    return !reader->overrun;
}

static bool read_runs(Reader *reader, int depth, Arena *arena, Raster *raster) {
    Image indices = image_filled(raster->grey.width, raster->grey.height, 0, arena);
    raster->samples = indices.pixels;
    raster->row_bytes = indices.width;
    raster->white = (1U << depth) - 1;
    return expand_runs(reader, depth, indices);
}

/* The last row's padding may be missing. */
static bool point_at_rows(Reader *reader, int depth, Raster *raster) {
    raster->bits = min_int(depth, 8);
    raster->channels = divide_up(depth, 8);
    size_t used = raster_packed_row_bytes(raster), padded = (used + 3) / 4 * 4;
    raster->samples = reader_take(reader, padded * (size_t)(raster->grey.height - 1) + used).data;
    raster->row_bytes = (ptrdiff_t)padded;
    return !reader->overrun;
}

static uint8_t masked_level(uint32_t pixel, uint32_t mask) {
    if (!mask)
        return 0;
    int shift = __builtin_ctz(mask);
    uint64_t value = (pixel & mask) >> shift, white = mask >> shift;
    return (uint8_t)(white == 255 ? value : (value * 255 + white / 2) / white);
}

static void apply_masks(const Header *header, Arena *arena, Raster *raster) {
    Raster packed = *raster;
    raster->channels = 4;
    raster->model = MODEL_RGB;
    raster->alpha = header->masks[3] ? ALPHA_STRAIGHT : ALPHA_NONE;
    uint8_t *out = raster_take_rows(raster, arena);
    for (int y = 0; y < packed.grey.height; y++) {
        Reader row = {.bytes = {packed.samples + y * packed.row_bytes, (size_t)packed.row_bytes}};
        for (int x = 0; x < packed.grey.width; x++) {
            uint32_t pixel = reader_number(&row, (size_t)packed.channels);
            for (int channel = 0; channel < 4; channel++)
                *out++ = masked_level(pixel, header->masks[channel]);
        }
    }
}

bool decode_bmp(Bytes file, Arena *arena, Raster *raster, Error *error) {
    Reader reader = {.bytes = file};
    Header header = read_header(&reader);
    if (!check_header(&reader, &header, error) ||
        !raster_begin(header.width, labs(header.height), arena, raster, error))
        return false;
    raster->model = MODEL_BGR;
    if (header.depth <= 8)
        read_palette(&reader, &header, arena, raster);
    reader_seek(&reader, header.pixels_at);
    bool runs = header.compression == RLE8 || header.compression == RLE4;
    if (runs ? !read_runs(&reader, header.depth, arena, raster)
             : !point_at_rows(&reader, header.depth, raster))
        return TRUNCATED(error);
    if (header.depth == 16 || has_masks(&header))
        apply_masks(&header, arena, raster);
    if (header.height > 0) {
        raster->samples += (header.height - 1) * raster->row_bytes;
        raster->row_bytes = -raster->row_bytes;
    }
    return true;
}
