/* TIFF, and through it the conversion of every depth and kind of sample, which all formats share.
 */
#include "image/io.h"
#include "tests/support/check.h"
#include "tests/support/decoding.h"
#include "tests/support/writers.h"

#include <string.h>
#include <tiffio.h>

enum { TILE = 16 };

/* A colour sample is level * gain + offset. Zeros mean the plainest choice. */
typedef struct {
    int bits, format, photometric, compression, orientation;
    int extra_sample; /* 1 plus the kind of a last channel, which holds `alpha` */
    double gain, offset, alpha;
    bool planar, tiled;
    const char *mode;
} Style;

#define GREY .photometric = PHOTOMETRIC_MINISBLACK
#define FLOATS(depth) GREY, .bits = (depth), .format = SAMPLEFORMAT_IEEEFP

static int channel_count(Style style) {
    int colours = style.photometric == PHOTOMETRIC_SEPARATED ? 4 : 1;
    if (style.photometric == PHOTOMETRIC_RGB || style.photometric == PHOTOMETRIC_YCBCR)
        colours = 3;
    return colours + (style.extra_sample > 0);
}

static double sample_of(Style style, int level, int channel) {
    if (style.extra_sample && channel == channel_count(style) - 1)
        return style.alpha;
    if (style.photometric == PHOTOMETRIC_YCBCR && channel)
        return 128;
    if (style.photometric == PHOTOMETRIC_SEPARATED && channel < 3)
        return 0;
    return level * style.gain + style.offset;
}

/* Halves here are 0 or normal and positive. */
static uint64_t float_word(double value, int bits) {
    float single = (float)value;
    uint32_t short_word;
    uint64_t long_word;
    memcpy(&short_word, &single, sizeof single);
    memcpy(&long_word, &value, sizeof value);
    if (bits == 16)
        return value == 0 ? 0 : (short_word >> 13) - (112 << 10);
    return bits == 32 ? short_word : long_word;
}

static uint8_t *pack(Image part, Style style, int plane) {
    Writer out = {.arena = test_arena(), .big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
    int channels = style.planar ? 1 : channel_count(style);
    for (int y = 0; y < part.height; y++, out.spare_bits = 0)
        for (int i = 0; i < part.width * channels; i++) {
            double value = sample_of(style, image_row(part, y)[i / channels], plane + i % channels);
            uint64_t word = style.format == SAMPLEFORMAT_IEEEFP ? float_word(value, style.bits)
                                                                : (uint64_t)llround(value);
            if (style.bits % 8)
                put_bits(&out, word, style.bits);
            else
                put_number(&out, word, style.bits / 8);
        }
    return out.data;
}

static void set_tags(TIFF *tiff, Image image, Style style) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, style.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channel_count(style));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, max_int(style.format, 1));
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, style.photometric);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, max_int(style.compression, 1));
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, max_int(style.orientation, 1));
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, 1 + style.planar);
    TIFFSetField(tiff, style.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE);
    if (style.tiled)
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    if (style.extra_sample)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1,
                     (uint16_t[]){(uint16_t)(style.extra_sample - 1)});
    if (style.photometric == PHOTOMETRIC_YCBCR)
        TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
    if (style.photometric == PHOTOMETRIC_PALETTE) { /* from white down, 8-bit levels if tiled */
        uint16_t *map = NEW_ZEROED(test_arena(), uint16_t, 1 << style.bits);
        for (int i = 0; i < 256; i++)
            map[i] = (uint16_t)((255 - i) << (style.tiled ? 0 : 8));
        TIFFSetField(tiff, TIFFTAG_COLORMAP, map, map, map);
    }
}

static void write_page(TIFF *tiff, Image image, Style style) {
    set_tags(tiff, image, style);
    uint32_t index = 0;
    for (int plane = 0; plane < (style.planar ? channel_count(style) : 1); plane++)
        for (int y = 0; y < image.height; y += TILE)
            for (int x = 0; x < image.width; x += style.tiled ? TILE : image.width) {
                Box strip = {0, y, image.width, min_int(TILE, image.height - y)};
                Box box = style.tiled ? (Box){x, y, TILE, TILE} : strip;
                uint8_t *data = pack(image_crop(image, box, test_arena()), style, plane);
                if (style.tiled)
                    TIFFWriteEncodedTile(tiff, index++, data, TIFFTileSize(tiff));
                else
                    TIFFWriteEncodedStrip(tiff, index++, data,
                                          TIFFVStripSize(tiff, (uint32_t)box.height));
            }
    TIFFWriteDirectory(tiff);
}

static Bytes finish(TIFF *tiff) {
    Bytes file;
    Error error;
    TIFFClose(tiff);
    assert_ok(image_read_bytes(scratch_path("a.tif"), test_arena(), &file, &error), &error);
    return file;
}

static Bytes write_tiff(Image image, Style style) {
    TIFF *tiff = TIFFOpen(scratch_path("a.tif"), style.mode ? style.mode : "w");
    write_page(tiff, image, style);
    return finish(tiff);
}

/* Without black or white, so that any stretching shows. */
static Image greyish(void) {
    Image image = sample_image(37, 21, 256, test_arena());
    for (size_t i = 0; i < image_area(image); i++)
        image.pixels[i] = (uint8_t)clamp_int(image.pixels[i], 20, 230);
    return image;
}

static void assert_round_trip(Image image, Style style) {
    assert_pixels_near(decoded(write_tiff(image, style)), image, 0);
}

static void any_depth_and_layout_gives_the_same_pixels(void **state) {
    (void)state;
    const Style styles[] = {
        {GREY, .bits = 8, .gain = 1},
        {GREY, .bits = 10, .gain = 1023 / 255.0},
        {GREY, .bits = 12, .gain = 16},
        {GREY, .bits = 16, .gain = 257},
        {GREY, .bits = 16, .gain = 256, .offset = 3},
        {GREY, .bits = 16, .gain = 1},
        {GREY, .bits = 16, .gain = 4},
        {GREY, .bits = 16, .gain = 4095 / 255.0},
        {GREY, .bits = 16, .gain = 64},
        {GREY, .bits = 24, .gain = 0x10101},
        {GREY, .bits = 32, .gain = 0x1010101},
        {GREY, .bits = 64, .gain = 1, .format = SAMPLEFORMAT_INT},
        {GREY, .bits = 8, .gain = 1, .offset = -128, .format = SAMPLEFORMAT_INT},
        {GREY, .bits = 16, .gain = 257, .offset = -32768, .format = SAMPLEFORMAT_INT},
        {FLOATS(16), .gain = 1 / 255.0},
        {FLOATS(32), .gain = 1 / 255.0},
        {FLOATS(32), .gain = 1},
        {FLOATS(64), .gain = 1, .offset = 0.25},
        {.photometric = PHOTOMETRIC_MINISWHITE, .bits = 16, .gain = -257, .offset = 65535},
        {.photometric = PHOTOMETRIC_PALETTE, .bits = 8, .gain = -1, .offset = 255},
        {.photometric = PHOTOMETRIC_PALETTE, .bits = 16, .gain = -1, .offset = 255},
        {.photometric = PHOTOMETRIC_SEPARATED, .bits = 8, .gain = -1, .offset = 255},
        {.photometric = PHOTOMETRIC_YCBCR, .bits = 8, .gain = 1},
        {.photometric = PHOTOMETRIC_RGB, .bits = 8, .gain = 1},
        {.photometric = PHOTOMETRIC_RGB, .bits = 16, .gain = 16, .extra_sample = 3, .alpha = 65535},
    };
    const int compressions[] = {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_PACKBITS,
                                COMPRESSION_ADOBE_DEFLATE};
    for (int i = 0; i < COUNT_OF(styles); i++)
        for (int variant = 0; variant < 12; variant++) {
            Style style = styles[i];
            style.tiled = variant & 1;
            style.planar = variant & 2;
            style.mode = (const char *[]){"wl", "wb", "w8"}[variant / 4];
            style.compression = compressions[(variant + variant / 4) % 4];
            if (style.photometric == PHOTOMETRIC_YCBCR && style.tiled)
                style.compression = COMPRESSION_LZW; /* libtiff 4.5 refuses raw tiles this small */
            assert_round_trip(greyish(), style);
        }
}

static void binary_maps_become_black_and_white(void **state) {
    (void)state;
    const Style styles[] = {
        {GREY, .bits = 1, .gain = 1 / 255.0, .compression = COMPRESSION_CCITTFAX4},
        {GREY, .bits = 8, .gain = 1 / 255.0},
        {GREY, .bits = 16, .gain = 1 / 255.0},
        {GREY, .bits = 16, .gain = 257 / 255.0},
        {GREY, .bits = 16, .gain = 1},
        {GREY, .bits = 64, .gain = 1 / 255.0, .format = SAMPLEFORMAT_INT},
        {GREY, .bits = 8, .gain = 2 / 255.0, .offset = -1, .format = SAMPLEFORMAT_INT},
        {FLOATS(32), .gain = 1 / 255.0},
        {FLOATS(64), .gain = 1},
        {FLOATS(32), .gain = 2 / 255.0, .offset = -1},
        {.photometric = PHOTOMETRIC_RGB, .bits = 8, .gain = 1 / 255.0},
    };
    for (int i = 0; i < COUNT_OF(styles); i++)
        assert_round_trip(sample_image(37, 21, 2, test_arena()), styles[i]);
}

static void floats_on_no_usual_scale_are_stretched(void **state) {
    (void)state;
    const double scales[][2] = {{0.01, -1.5}, {0.013, 0}, {1e-6, 0}, {33.3, -4000}, {1e20, 0}};
    for (int i = 0; i < COUNT_OF(scales); i++)
        assert_round_trip(sample_image(37, 21, 256, test_arena()),
                          (Style){FLOATS(32), .gain = scales[i][0], .offset = scales[i][1]});
    Bytes undefined = write_tiff(greyish(), (Style){FLOATS(32), .gain = NAN});
    assert_pixels_near(decoded(undefined), image_filled(37, 21, 255, test_arena()), 0);
}

static void alpha_shows_white_paper(void **state) {
    (void)state;
    const int cases[][3] = {{EXTRASAMPLE_UNASSALPHA, 51, 214},
                            {EXTRASAMPLE_ASSOCALPHA, 51, 254},
                            {EXTRASAMPLE_UNSPECIFIED, 51, 50},
                            {EXTRASAMPLE_UNASSALPHA, 0, 50}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Style style = {GREY, .bits = 8, .gain = 1, .extra_sample = 1 + cases[i][0],
                       .alpha = cases[i][1]};
        assert_int_equal(*decoded(write_tiff((Image){1, 1, (uint8_t[]){50}}, style)).pixels,
                         cases[i][2]);
    }
}

static void the_orientation_tag_is_applied(void **state) {
    (void)state;
    char shown[8][7] = {"abcdef", "cbafed", "fedcba", "defabc",
                        "adbecf", "daebfc", "fcebda", "cfbead"};
    for (int i = 0; i < 16; i++) {
        Style style = {.photometric = i < 8 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_YCBCR,
                       .bits = 8,
                       .gain = 1,
                       .orientation = 1 + i % 8};
        Image expected = {i % 8 < 4 ? 3 : 2, i % 8 < 4 ? 2 : 3, (uint8_t *)shown[i % 8]};
        assert_pixels_near(decoded(write_tiff((Image){3, 2, (uint8_t *)shown[0]}, style)), expected,
                           0);
    }
}

static void the_first_page_after_thumbnails_is_read(void **state) {
    (void)state;
    Style style = {GREY, .bits = 8, .gain = 1};
    TIFF *tiff = TIFFOpen(scratch_path("a.tif"), "w");
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
    write_page(tiff, sample_image(4, 4, 256, test_arena()), style);
    write_page(tiff, greyish(), style);
    write_page(tiff, sample_image(50, 50, 256, test_arena()), style);
    assert_pixels_near(decoded(finish(tiff)), greyish(), 0);
}

static void damage_is_refused(void **state) {
    (void)state;
    const int compressions[] = {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_CCITTFAX4,
                                COMPRESSION_JPEG};
    for (int i = 0; i < COUNT_OF(compressions); i++) {
        Style style = {GREY, .bits = 8, .gain = 1, .compression = compressions[i]};
        style.bits = style.compression == COMPRESSION_CCITTFAX4 ? 1 : 8;
        Bytes file = write_tiff(greyish(), style);
        assert_cuts_are_noticed(file);
        assert_refused(patched(file, 60, "\xff\xd9\xff\xff\0\0\0\0", 8), "TIFF: damaged");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(any_depth_and_layout_gives_the_same_pixels),
        TEST(binary_maps_become_black_and_white),
        TEST(floats_on_no_usual_scale_are_stretched),
        TEST(alpha_shows_white_paper),
        TEST(the_orientation_tag_is_applied),
        TEST(the_first_page_after_thumbnails_is_read),
        TEST(damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
