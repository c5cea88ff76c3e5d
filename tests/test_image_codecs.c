/* PNG, JPEG and JPEG 2000, from files that their own libraries write. */
#include "image/io.h"
#include "tests/support/check.h"
#include "tests/support/decoding.h"
#include "tests/support/writers.h"

#include <jpeglib.h>
#include <openjpeg.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static Image sample(int levels) {
    return sample_image(37, 21, levels, test_arena());
}

/* Turned half round, which is Exif's orientation 3. */
static Image upside_down(Image image) {
    Image turned = image_new(image.width, image.height, test_arena());
    for (size_t i = 0; i < image_area(image); i++)
        turned.pixels[i] = image.pixels[image_area(image) - 1 - i];
    return turned;
}

typedef struct {
    int type, bits;
    bool interlaced;
    bool clear_black; /* tRNS makes black transparent */
    int orientation;
} PngStyle;

static void on_png_write(png_structp png, png_bytep data, size_t size) {
    put_bytes(png_get_io_ptr(png), data, size);
}

static void set_png_chunks(png_structp png, png_infop info, PngStyle style) {
    png_color palette[256];
    int last = (1 << min_int(style.bits, 8)) - 1;
    for (int i = 0; i <= last; i++)
        memset(&palette[i], i * 255 / last, sizeof palette[i]);
    if (style.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, last + 1);
    if (style.clear_black)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
    Bytes exif = write_exif(style.orientation, true, test_arena());
    png_set_eXIf_1(png, info, (png_uint_32)exif.size, (png_bytep)exif.data);
    png_set_gAMA(png, info, 1);
}

static Bytes write_png(Image image, PngStyle style) {
    Writer out = {.arena = test_arena()};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &out, on_png_write, NULL);
    png_set_IHDR(png, info, (png_uint_32)image.width, (png_uint_32)image.height, style.bits,
                 style.type, style.interlaced, 0, 0);
    set_png_chunks(png, info, style);
    png_write_info(png, info);
    int channels = png_get_channels(png, info), passes = png_set_interlace_handling(png);
    for (int y = 0; y < passes * image.height; y++) {
        Writer row = {.arena = test_arena()};
        for (int i = 0; i < image.width * channels; i++) {
            bool alpha = style.type & PNG_COLOR_MASK_ALPHA && i % channels == channels - 1;
            uint64_t level = alpha ? 255 : image_row(image, y % image.height)[i / channels];
            put_bits(&row, level * 257 >> (16 - style.bits), style.bits);
        }
        png_write_row(png, row.data);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return written(&out);
}

static void every_kind_of_png_gives_its_pixels(void **state) {
    (void)state;
    const int kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                            {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (int i = 0; i < 2 * COUNT_OF(kinds); i++) {
        PngStyle style = {.type = kinds[i / 2][0], .bits = kinds[i / 2][1], .interlaced = i % 2};
        Image image = sample(1 << min_int(style.bits, 8));
        assert_pixels_near(decoded(write_png(image, style)), image, 0);
    }
}

static void png_transparency_and_orientation_are_applied(void **state) {
    (void)state;
    Image image = sample(4), expected = upside_down(image);
    for (size_t i = 0; i < image_area(image); i++)
        expected.pixels[i] = expected.pixels[i] ? expected.pixels[i] : 255;
    const int kinds[][2] = {{0, 2}, {0, 16}, {2, 8}, {3, 2}};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        PngStyle style = {kinds[i][0], kinds[i][1], .clear_black = true, .orientation = 3};
        assert_pixels_near(decoded(write_png(image, style)), expected, 0);
    }
}

static void written_png_reads_back_and_damage_shows(void **state) {
    (void)state;
    Bytes file = image_encode_png(sample(256), test_arena());
    assert_pixels_near(decoded(file), sample(256), 0);
    assert_cuts_are_noticed(file);
    assert_refused(patched(file, file.size - 30, "bad", 3), "PNG: damaged");
    Picture picture = {2, 1, (uint8_t[]){200, 0, 0, 0, 0, 200}};
    assert_pixels_near(decoded(picture_encode_png(picture, test_arena())),
                       (Image){2, 1, (uint8_t[]){60, 23}}, 0);
}

static void put_jpeg_rows(struct jpeg_compress_struct *jpeg, Image image) {
    int channels = jpeg->input_components;
    uint8_t *row = NEW(test_arena(), uint8_t, image.width * channels);
    for (int y = 0; y < image.height; y++) {
        for (int i = 0; i < image.width * channels; i++)
            row[i] = i % channels == 3 ? 255 : image_row(image, y)[i / channels];
        jpeg_write_scanlines(jpeg, &row, 1);
    }
}

static Bytes write_jpeg(Image image, J_COLOR_SPACE space, bool progressive, int orientation) {
    struct jpeg_error_mgr handlers;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&handlers)};
    unsigned char *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = (JDIMENSION)image.width;
    jpeg.image_height = (JDIMENSION)image.height;
    jpeg.in_color_space = space == JCS_YCbCr ? JCS_RGB : space == JCS_YCCK ? JCS_CMYK : space;
    jpeg.input_components = space == JCS_GRAYSCALE ? 1 : jpeg.in_color_space == JCS_RGB ? 3 : 4;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, space);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    Writer marker = {.arena = test_arena()};
    Bytes exif = write_exif(orientation, progressive, test_arena());
    put_bytes(&marker, "Exif\0", 6);
    put_bytes(&marker, exif.data, exif.size);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, marker.data, (unsigned)marker.size);
    put_jpeg_rows(&jpeg, image);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    Bytes file = {arena_copy(test_arena(), data, size), size};
    free(data);
    return file;
}

static void every_kind_of_jpeg_gives_its_pixels_upright(void **state) {
    (void)state;
    const J_COLOR_SPACE spaces[] = {JCS_GRAYSCALE, JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK};
    for (int i = 0; i < 2 * COUNT_OF(spaces); i++) {
        Bytes file = write_jpeg(sample(256), spaces[i / 2], i % 2, 3);
        assert_pixels_near(decoded(file), upside_down(sample(256)), 2);
        assert_cuts_are_noticed(file);
    }
}

static Bytes with_bytes_before_the_end(Bytes file, uint8_t value) {
    Writer out = {.arena = test_arena()};
    put_bytes(&out, file.data, file.size - 2);
    put_bytes(&out, image_filled(40, 1, value, test_arena()).pixels, 40);
    put_bytes(&out, "\xff\xd9", 2);
    return written(&out);
}

static void jpeg_padding_is_told_from_damage(void **state) {
    (void)state;
    Bytes file = write_jpeg(sample(256), JCS_GRAYSCALE, false, 1);
    assert_pixels_near(decoded(with_bytes_before_the_end(file, 0)), decoded(file), 0);
    assert_refused(with_bytes_before_the_end(file, 0x5a), "JPEG: damaged");
    assert_refused(patched(file, file.size - 100, "\xff\xd9", 2), "JPEG: damaged");
}

typedef struct {
    OPJ_CODEC_FORMAT format;
    unsigned channels, bits, is_signed;
} Jpeg2000Style;

/* A second or fourth channel is opaque alpha. */
static opj_image_t *jpeg2000_image(Image image, Jpeg2000Style style) {
    opj_image_cmptparm_t channel = {.dx = 1,
                                    .dy = 1,
                                    .w = (unsigned)image.width,
                                    .h = (unsigned)image.height,
                                    .prec = style.bits,
                                    .sgnd = style.is_signed};
    opj_image_t *out = opj_image_create(
        style.channels, (opj_image_cmptparm_t[]){channel, channel, channel, channel},
        style.channels < 3 ? OPJ_CLRSPC_GRAY : OPJ_CLRSPC_SRGB);
    out->x1 = channel.w;
    out->y1 = channel.h;
    for (unsigned c = 0; c < style.channels; c++)
        for (size_t i = 0; i < image_area(image); i++) {
            int level = c % 2 && c == style.channels - 1 ? 255 : image.pixels[i];
            out->comps[c].data[i] =
                (level * 257 >> (16 - style.bits)) - (int)(style.is_signed << (style.bits - 1));
        }
    return out;
}

static Bytes write_jpeg2000(Image image, Jpeg2000Style style) {
    opj_cparameters_t parameters;
    opj_set_default_encoder_parameters(&parameters);
    parameters.numresolution = 3;
    opj_image_t *samples = jpeg2000_image(image, style);
    opj_codec_t *codec = opj_create_compress(style.format);
    opj_stream_t *stream = opj_stream_create_default_file_stream(scratch_path("a"), OPJ_FALSE);
    assert_true(opj_setup_encoder(codec, &parameters, samples) &&
                opj_start_compress(codec, samples, stream) && opj_encode(codec, stream) &&
                opj_end_compress(codec, stream));
    opj_stream_destroy(stream);
    opj_destroy_codec(codec);
    opj_image_destroy(samples);
    Bytes file;
    Error error;
    assert_ok(image_read_bytes(scratch_path("a"), test_arena(), &file, &error), &error);
    return file;
}

static void every_kind_of_jpeg2000_gives_its_pixels(void **state) {
    (void)state;
    const unsigned depths[] = {4, 8, 12, 16};
    for (unsigned i = 0; i < 32; i++) {
        Jpeg2000Style style = {i & 16 ? OPJ_CODEC_J2K : OPJ_CODEC_JP2, 1 + i % 4, depths[i / 4 % 4],
                               i % 3 == 0};
        Image image = sample(style.bits == 4 ? 16 : 256);
        Bytes file = write_jpeg2000(image, style);
        assert_pixels_near(decoded(file), image, 0);
        assert_cuts_are_noticed(file);
    }
}

static void damaged_jpeg2000_is_refused(void **state) {
    (void)state;
    Bytes file = write_jpeg2000(sample(256), (Jpeg2000Style){OPJ_CODEC_J2K, 1, 8, 0});
    assert_refused(patched(file, 8, "\0\0\0\0", 4), "JPEG 2000: damaged");
    const char sizes[] = "\0\1\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\1\0\0"; /* image and tile */
    assert_refused(patched(file, 8, sizes, sizeof sizes - 1), "too large: 65536 x 65536");
}

static void threads_decode_independently(void **state) {
    (void)state;
    Image image = sample_image(64, 64, 256, test_arena());
    Bytes files[] = {image_encode_png(image, test_arena()), write_jpeg(image, JCS_YCbCr, true, 1),
                     write_jpeg2000(image, (Jpeg2000Style){OPJ_CODEC_JP2, 1, 8, 0}),
                     write_wsq(image, (WsqStyle){.bin_tenths = 20}, test_arena())};
    Image expected[] = {image, decoded(files[1]), image, decoded(files[3])};
    int right = 0;
#pragma omp parallel for num_threads(4) reduction(+ : right)
    for (int i = 0; i < 200; i++) {
        Arena arena = {0};
        Image got;
        Error error;
        bool cut = i % 3 == 0;
        Bytes file = {files[i % 4].data, files[i % 4].size >> cut};
        if (image_decode(file, &arena, &got, &error))
            right += !cut && !memcmp(got.pixels, expected[i % 4].pixels, image_area(got));
        else
            right += cut && strstr(error.message, "truncated");
        arena_free(&arena);
    }
    assert_int_equal(right, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_png_gives_its_pixels),
        TEST(png_transparency_and_orientation_are_applied),
        TEST(written_png_reads_back_and_damage_shows),
        TEST(every_kind_of_jpeg_gives_its_pixels_upright),
        TEST(jpeg_padding_is_told_from_damage),
        TEST(every_kind_of_jpeg2000_gives_its_pixels),
        TEST(damaged_jpeg2000_is_refused),
        TEST(threads_decode_independently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
