/* The formats that we parse ourselves: BMP, Netpbm and WSQ; and files that are no images. */
#include "image/io.h"
#include "tests/support/check.h"
#include "tests/support/decoding.h"
#include "tests/support/writers.h"

#include <string.h>

#define TEXT(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})
#define PIXELS(width, height, ...) ((Image){width, height, (uint8_t[]){__VA_ARGS__}})

enum { BMP_WIDTH_AT = 18, BMP_DEPTH_AT = 28, BMP_COMPRESSION_AT = 30, BMP_PALETTE_AT = 54 };

static Bytes plain_bmp(Image image) {
    return write_bmp(image, (BmpStyle){40, 8, BMP_PLAIN, false}, test_arena());
}

static void every_kind_of_bmp_gives_its_pixels(void **state) {
    (void)state;
    for (int i = 0; i < bmp_style_count; i++)
        for (int width = 1; width < 40; width += 3) {
            int bits = bmp_styles[i].depth == 16 ? 5 : min_int(bmp_styles[i].depth, 8);
            Image image = sample_image(width, 5, 1 << bits, test_arena());
            Bytes file = write_bmp(image, bmp_styles[i], test_arena());
            assert_pixels_near(decoded(file), image, 0);
            if (width == 13)
                assert_cuts_are_noticed(file);
        }
}

/* The file without its palette's last `dropped` entries. */
static Bytes with_shorter_palette(Bytes file, size_t dropped) {
    Writer out = {.arena = test_arena()};
    size_t end = BMP_PALETTE_AT + 4 * 256, kept = end - 4 * dropped;
    put_bytes(&out, file.data, 10);
    put_number(&out, kept, 4);
    put_bytes(&out, file.data + 14, kept - 14);
    put_bytes(&out, file.data + end, file.size - end);
    return written(&out);
}

static void bmp_palettes_may_be_short_or_absent(void **state) {
    (void)state;
    Image image = PIXELS(3, 1, 255, 250, 246);
    assert_pixels_near(decoded(with_shorter_palette(plain_bmp(image), 246)), image, 0);
    assert_refused(with_shorter_palette(plain_bmp(image), 247), "outside the palette");
    assert_pixels_near(decoded(with_shorter_palette(plain_bmp(image), 256)), PIXELS(3, 1, 0, 5, 9),
                       0);
}

static void bmp_runs_may_skip_pixels(void **state) {
    (void)state;
    Bytes file = write_bmp(sample_image(3, 2, 256, test_arena()),
                           (BmpStyle){40, 8, BMP_RUNS, false}, test_arena());
    file = patched(file, BMP_PALETTE_AT + 4 * 256, "\1\5\0\2\1\1\1\7\0\1", 10);
    assert_pixels_near(decoded(file), PIXELS(3, 2, 255, 255, 248, 250, 255, 255), 0);
}

static void bad_bmp_headers_are_refused(void **state) {
    (void)state;
    Bytes file = plain_bmp(sample_image(4, 4, 256, test_arena()));
    assert_refused(patched(file, BMP_WIDTH_AT, "\0\0\0\0", 4), "a size of 0 x 4");
    assert_refused(patched(file, BMP_WIDTH_AT, "\4\0\0\0\0\0\0\x80", 8), "too large");
    assert_refused(patched(file, BMP_DEPTH_AT, "\7", 1), "not supported: 7 bits");
    assert_refused(patched(file, BMP_COMPRESSION_AT, "\5", 1), "not supported: compression 5");
    assert_refused(patched(file, 14, "\0", 1), "damaged");
}

static void every_kind_of_pnm_gives_its_pixels(void **state) {
    (void)state;
    const int whites[] = {15, 255, 256, 1000, 1023, 4095, 65535};
    for (int type = 1; type <= 6; type++)
        for (int i = 0; i < COUNT_OF(whites); i++) {
            int levels = type % 3 == 1 ? 2 : min_int(whites[i] + 1, 256);
            Image image = sample_image(27, 14, levels, test_arena());
            assert_pixels_near(decoded(write_pnm(image, type, whites[i], test_arena())), image, 0);
        }
    for (int type = 1; type <= 6; type++)
        assert_cuts_are_noticed(
            write_pnm(sample_image(9, 4, 2, test_arena()), type, 255, test_arena()));
}

static void a_hot_pixel_does_not_darken_twelve_bits(void **state) {
    (void)state;
    Image image = sample_image(50, 40, 256, test_arena());
    const char *text = "P2 50 40 65535 65535";
    for (size_t i = 1; i < image_area(image); i++)
        text = arena_printf(test_arena(), "%s %d", text, 16 * image.pixels[i] + 7);
    image.pixels[0] = 255;
    assert_pixels_near(decoded((Bytes){(const uint8_t *)text, strlen(text)}), image, 0);
}

static void pnm_pixels_may_look_like_spaces(void **state) {
    (void)state;
    Image expected = PIXELS(2, 1, '\n', ' ');
    assert_pixels_near(decoded(TEXT("P5 2 1 255\n\n ")), expected, 0);
    assert_pixels_near(decoded(TEXT("P5 2 1 255\r\n ")), expected, 0);
    assert_pixels_near(decoded(TEXT("P5\r\n2 1\r\n255\r\n\n ")), expected, 0);
}

static void bad_pnm_is_refused(void **state) {
    (void)state;
    assert_refused(TEXT("P2 2 1 9 3 10\n"), "sample 2 is not a number from 0 to 9");
    assert_refused(TEXT("P2 2 1 9 3 -1\n"), "sample 2");
    assert_refused(TEXT("P5 1 1 0 x"), "maximum from 1 to 65535");
    assert_refused(TEXT("P5 4294967297 1 255 x"), "too large");
    assert_refused(TEXT("P5 8001 8000 255 x"), "too large");
    assert_refused(TEXT("P5 8000 8000 255 x"), "truncated");
}

static void colours_become_luma(void **state) {
    (void)state;
    assert_pixels_near(decoded(TEXT("P3 3 1 255 200 0 0 0 200 0 0 0 200\n")),
                       PIXELS(3, 1, 60, 117, 23), 0);
}

/* A function of x plus a function of y has no diagonal detail for the encoder to drop. */
static Image without_diagonals(int width, int height) {
    Image sides = sample_image(max_int(width, height), 3, 256, test_arena());
    Image image = image_new(width, height, test_arena());
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            image_row(image, y)[x] = image_row(sides, 1)[x] / 2 + image_row(sides, 2)[y] / 2;
    return image;
}

static void wsq_inverts_a_literal_encoder_at_any_size(void **state) {
    (void)state;
    for (int i = 0; i < 48; i++) {
        Image image = without_diagonals(32 + i, 32 + i * 7 % 37);
        WsqStyle style = {.even_taps = i % 3 == 0, .restarts = i % 5 == 0, .bin_tenths = 2};
        assert_pixels_near(decoded(write_wsq(image, style, test_arena())), image, 0);
    }
}

static void wsq_has_long_runs_of_zeros(void **state) {
    (void)state;
    Image flat = image_filled(90, 70, 200, test_arena());
    assert_pixels_near(decoded(write_wsq(flat, (WsqStyle){.bin_tenths = 10}, test_arena())), flat,
                       0);
}

static size_t fields_of(Bytes file, const char *marker) {
    return (size_t)((const uint8_t *)memmem(file.data, file.size, marker, 2) - file.data) + 4;
}

static void bad_wsq_is_refused(void **state) {
    (void)state;
    Bytes file = write_wsq(without_diagonals(40, 40), (WsqStyle){.bin_tenths = 50}, test_arena());
    size_t height = fields_of(file, "\xff\xa2") + 2;
    assert_cuts_are_noticed(file);
    assert_refused(patched(file, height, "\0\x30", 2), "coefficients where");
    assert_refused(patched(file, height, "\0\x1f", 2), "under 32 pixels");
    assert_refused(patched(file, height, "\xff\xfe", 2), "too large");
    assert_refused(patched(file, fields_of(file, "\xff\xa4"), "\4", 1), "filters of 4 and 3 taps");
    assert_refused(patched(file, fields_of(file, "\xff\xa6") + 1, "\3", 1), "table 0 is invalid");
    assert_refused(patched(file, fields_of(file, "\xff\xa3"), "\1", 1), "its Huffman table");
    assert_refused(patched(file, fields_of(file, "\xff\xa5") - 3, "\xa8", 1), "table is missing");
}

static void other_files_are_named_for_what_they_are(void **state) {
    (void)state;
    assert_refused(TEXT(""), "empty file");
    assert_refused(TEXT("\n <!DOCTYPE HTML>"), "HTML");
    assert_refused(TEXT("version https://git-lfs.github.com/spec/v1\n"), "Git LFS");
    assert_refused(TEXT("GIF89a"), "GIF is not supported");
    assert_refused(TEXT("B"), "not an image in a known format");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_bmp_gives_its_pixels),
        TEST(bmp_palettes_may_be_short_or_absent),
        TEST(bmp_runs_may_skip_pixels),
        TEST(bad_bmp_headers_are_refused),
        TEST(every_kind_of_pnm_gives_its_pixels),
        TEST(a_hot_pixel_does_not_darken_twelve_bits),
        TEST(pnm_pixels_may_look_like_spaces),
        TEST(bad_pnm_is_refused),
        TEST(colours_become_luma),
        TEST(wsq_inverts_a_literal_encoder_at_any_size),
        TEST(wsq_has_long_runs_of_zeros),
        TEST(bad_wsq_is_refused),
        TEST(other_files_are_named_for_what_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
