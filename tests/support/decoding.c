#include "tests/support/decoding.h"

#include "image/io.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_SIGNATURE = 8, MOST_CUTS = 300 };

Image decoded(Bytes file) {
    Image image;
    Error error;
    assert_ok(image_decode(file, test_arena(), &image, &error), &error);
    return image;
}

Image loaded(const char *path) {
    Image image;
    Error error;
    assert_ok(image_read(path, test_arena(), &image, &error), &error);
    return image;
}

void assert_pixels_near(Image image, Image expected, int tolerance) {
    assert_int_equal(image.width, expected.width);
    assert_int_equal(image.height, expected.height);
    for (size_t i = 0; i < image_area(image); i++)
        if (abs(image.pixels[i] - expected.pixels[i]) > tolerance)
            fail_msg("pixel %zu is %d, not %d", i, image.pixels[i], expected.pixels[i]);
}

void assert_refused(Bytes file, const char *cause) {
    Image image;
    Error error;
    assert_false(image_decode(file, test_arena(), &image, &error));
    assert_contains(error.message, cause);
}

void assert_cuts_are_noticed(Bytes file) {
    Image whole = decoded(file), image;
    Error error;
    for (size_t size = file.size - 1; size >= LONGEST_SIGNATURE; size -= 1 + size / MOST_CUTS) {
        Bytes cut = {arena_copy(test_arena(), file.data, size), size};
        if (image_decode(cut, test_arena(), &image, &error))
            assert_pixels_near(image, whole, 0);
        else
            assert_contains(error.message, "truncated");
    }
}

Bytes patched(Bytes file, size_t at, const char *bytes, size_t count) {
    uint8_t *copy = arena_copy(test_arena(), file.data, file.size);
    memcpy(copy + at, bytes, count);
    return (Bytes){copy, file.size};
}
