#include "tests/support/writers.h"

#include "core/numeric.h"
#include "core/random.h"

#include <string.h>

void put_number(Writer *writer, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        *APPEND(writer->arena, writer->data, writer->size) =
            (uint8_t)(number >> 8 * (writer->big_endian ? bytes - 1 - i : i));
    writer->spare_bits = 0;
}

void put_bits(Writer *writer, uint64_t number, int bits) {
    while (bits--) {
        if (!writer->spare_bits) {
            put_number(writer, 0, 1);
            writer->spare_bits = 8;
        }
        writer->data[writer->size - 1] |= (uint8_t)((number >> bits & 1) << --writer->spare_bits);
    }
}

void put_bytes(Writer *writer, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        put_number(writer, ((const uint8_t *)data)[i], 1);
}

Bytes written(const Writer *writer) {
    return (Bytes){arena_copy(writer->arena, writer->data, writer->size), writer->size};
}

Image sample_image(int width, int height, int levels, Arena *arena) {
    Image image = image_new(width, height, arena);
    Random random = {1};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int level = y % 3 ? random_below(&random, levels) : (x / 5 + y) % 2 * (levels - 1);
            image_row(image, y)[x] = (uint8_t)lround(level * 255.0 / (levels - 1));
        }
    return image;
}

static uint64_t sample_of(int level, int white) {
    return (uint64_t)lround(level / 255.0 * white);
}

const BmpStyle bmp_styles[] = {
    {40, 1, BMP_PLAIN, false},  {40, 2, BMP_PLAIN, false},   {40, 4, BMP_PLAIN, true},
    {40, 8, BMP_PLAIN, false},  {12, 8, BMP_PLAIN, false},   {12, 24, BMP_PLAIN, false},
    {16, 4, BMP_PLAIN, false},  {64, 8, BMP_PLAIN, false},   {40, 4, BMP_RUNS, false},
    {108, 8, BMP_RUNS, false},  {40, 16, BMP_PLAIN, false},  {40, 16, BMP_MASKS, true},
    {124, 24, BMP_PLAIN, true}, {40, 32, BMP_PLAIN, false},  {40, 32, BMP_MASKS, false},
    {56, 32, BMP_MASKS, false}, {124, 32, BMP_MASKS, false},
};
const int bmp_style_count = COUNT_OF(bmp_styles);

/* Three channels side by side, `shift` bits up; the masks are not the usual ones. */
typedef struct {
    int bits, shift;
} Packing;

static Packing bmp_packing(BmpStyle style) {
    bool masks = style.coding == BMP_MASKS;
    return style.depth == 16 ? (Packing){5, masks} : masks ? (Packing){10, 2} : (Packing){8, 0};
}

static void put_bmp_pixels(Writer *out, const uint8_t *levels, int count, BmpStyle style,
                           size_t alignment) {
    size_t start = out->size;
    Packing packing = bmp_packing(style);
    for (int x = 0; x < count; x++) {
        uint64_t one = sample_of(levels[x], (1 << packing.bits) - 1);
        uint64_t three = one | one << packing.bits | one << 2 * packing.bits;
        if (style.depth <= 8)
            put_bits(out, sample_of(255 - levels[x], (1 << style.depth) - 1), style.depth);
        else
            put_number(out, three << packing.shift | ((1U << packing.shift) - 1), style.depth / 8);
    }
    put_number(out, 0, (int)((start - out->size) % alignment));
}

static void put_bmp_runs(Writer *out, const uint8_t *row, int width, BmpStyle style) {
    for (int x = 0, count; x < width; x += count) {
        for (count = 1; x + count < width && count < 255 && row[x + count] == row[x];)
            count++;
        if (count == 1 && x + 5 <= width) {
            count = 5;
            put_number(out, (uint64_t)count << 8, 2);
            put_bmp_pixels(out, row + x, count, style, 2);
        } else {
            put_number(out, (uint64_t)count, 1);
            put_bmp_pixels(out, (uint8_t[]){row[x], row[x]}, 8 / style.depth, style, 1);
        }
    }
    put_number(out, 0, 2);
}

static void put_bmp_header(Writer *out, Image image, BmpStyle style) {
    int side_bytes = style.header_bytes == 12 ? 2 : 4;
    put_number(out, (uint64_t)style.header_bytes, 4);
    put_number(out, (uint64_t)image.width, side_bytes);
    put_number(out, (uint64_t)(style.top_down ? -image.height : image.height), side_bytes);
    put_number(out, 1, 2);
    put_number(out, (uint64_t)style.depth, 2);
    if (style.coding != BMP_PLAIN)
        put_number(out, style.coding == BMP_MASKS ? 3 : style.depth == 8 ? 1 : 2, 4);
    if (style.coding == BMP_MASKS) {
        Packing packing = bmp_packing(style);
        put_bytes(out, (uint8_t[20]){0}, 20);
        for (int i = 0; i < 3; i++)
            put_number(out, ((1UL << packing.bits) - 1) << (packing.shift + i * packing.bits), 4);
        put_number(out, (1U << packing.shift) - 1, style.header_bytes >= 56 ? 4 : 0);
    }
    while (out->size < (size_t)style.header_bytes)
        put_number(out, 0, 1);
    for (int last = style.depth <= 8 ? (1 << style.depth) - 1 : -1, i = last; i >= 0; i--)
        put_number(out, (uint64_t)(i * 255 / last) * 0x010101, style.header_bytes == 12 ? 3 : 4);
}

Bytes write_bmp(Image image, BmpStyle style, Arena *arena) {
    Writer header = {.arena = arena}, out = {.arena = arena};
    put_bmp_header(&header, image, style);
    put_bytes(&out, "BM\0\0\0\0\0\0\0\0", 10);
    put_number(&out, 14 + header.size, 4);
    put_bytes(&out, header.data, header.size);
    for (int y = 0; y < image.height; y++) {
        const uint8_t *row = image_row(image, style.top_down ? y : image.height - 1 - y);
        if (style.coding == BMP_RUNS)
            put_bmp_runs(&out, row, image.width, style);
        else
            put_bmp_pixels(&out, row, image.width, style, 4);
    }
    put_number(&out, 0x100, style.coding == BMP_RUNS ? 2 : 0);
    return written(&out);
}

static void put_text(Writer *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

Bytes write_pnm(Image image, int type, int white, Arena *arena) {
    Writer out = {.arena = arena, .big_endian = true};
    bool bitmap = type % 3 == 1;
    put_text(&out, arena_printf(arena, "P%d # 12 34\n%d\t%d\n", type, image.width, image.height));
    put_text(&out, bitmap ? "" : arena_printf(arena, "#\n%d\n", white));
    for (int y = 0; y < image.height; y++, out.spare_bits = 0)
        for (int i = 0, channels = type % 3 ? 1 : 3; i < image.width * channels; i++) {
            int level = image_row(image, y)[i / channels];
            uint64_t sample = bitmap ? level < 128 : sample_of(level, white);
            if (type <= 3)
                put_text(&out, arena_printf(arena, bitmap ? "%d" : "%d ", (int)sample));
            else
                put_bits(&out, sample, bitmap ? 1 : white > 255 ? 16 : 8);
        }
    return written(&out);
}

Bytes write_exif(int orientation, bool big_endian, Arena *arena) {
    Writer out = {.arena = arena, .big_endian = big_endian};
    const int entries[2][2] = {{296, 2}, {274, orientation}};
    put_text(&out, big_endian ? "MM" : "II");
    put_number(&out, 42, 2);
    put_number(&out, 8, 4);
    put_number(&out, COUNT_OF(entries), 2);
    for (int i = 0; i < COUNT_OF(entries); i++) {
        put_number(&out, (uint64_t)entries[i][0], 2);
        put_number(&out, 3, 2); /* one value of 16 bits */
        put_number(&out, 1, 4);
        put_number(&out, (uint64_t)entries[i][1], 2);
        put_number(&out, 0, 2);
    }
    put_number(&out, 0, 4);
    return written(&out);
}
