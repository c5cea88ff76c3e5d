#include "minutiae/export.h"
#include "tests/support/check.h"

#include <stdlib.h>

static const Frame FRAME = {300, 400, 500};

/* Pointing up, and to the lower right, as seen. */
static Minutia two[] = {{10.4f, 20, -PI / 2, 0.5f, MINUTIA_ENDING},
                        {258.6f, 399.7f, PI / 4, 1, MINUTIA_BIFURCATION}};

static Bytes exported(Minutia *minutiae, int count, Frame frame, MinutiaeFormat format) {
    char *data;
    size_t size;
    FILE *stream = open_memstream(&data, &size);
    Template template = {.count = count, .minutiae = minutiae};
    minutiae_export(&template, frame, format, stream, test_arena());
    fclose(stream);
    Bytes bytes = {arena_copy(test_arena(), data, size + 1), size};
    free(data);
    return bytes;
}

static void csv_angles_turn_anticlockwise(void **state) {
    (void)state;
    assert_string_equal(exported(two, 2, FRAME, MINUTIAE_CSV).data,
                        "x,y,angle_deg,type,quality\n"
                        "10.4,20.0,90.0,ending,0.50\n"
                        "258.6,399.7,315.0,bifurcation,1.00\n");
}

static void xyt_counts_rows_from_below_and_reverses_angles(void **state) {
    (void)state;
    assert_string_equal(exported(two, 2, FRAME, MINUTIAE_XYT).data,
                        "10 380 270 50\n259 1 135 100\n");
}

static void iso_has_the_standard_layout(void **state) {
    (void)state;
    static const char expected[] = "FMR\0 20\0\0\0\0\x2a\0\0\x01\x2c\x01\x90\0\x63\0\x63\x01\0"
                                   "\0\0\x4b\x02"
                                   "\x40\x0a\0\x14\x40\x32"
                                   "\x81\x03\x01\x8f\xe0\x64"
                                   "\0\0";
    Bytes record = exported(two, 2, (Frame){300, 400, 252}, MINUTIAE_ISO);
    assert_int_equal(record.size, sizeof expected - 1);
    assert_memory_equal(record.data, expected, record.size);
}

static void iso_keeps_the_best_255(void **state) {
    (void)state;
    Minutia many[300];
    for (int i = 0; i < 300; i++)
        many[i] = (Minutia){.x = (float)i, .quality = i < 45 ? 0.1f : 0.9f};
    Bytes record = exported(many, 300, FRAME, MINUTIAE_ISO);
    assert_int_equal(record.size, 30 + 6 * 255);
    assert_int_equal(record.data[27], 255);
    for (int i = 0; i < 255; i++)
        assert_int_equal(record.data[28 + 6 * i + 5], 90);
}

/* Another program's record, read by hand, is written back the same but for the qualities. */
static void iso_agrees_with_a_record_made_elsewhere(void **state) {
    (void)state;
    const uint8_t *theirs =
        (const uint8_t *)file_text(shared_path("inputs/templates/fvc2002-db1-101_1.iso"));
    enum { COUNT = 25, FIRST = 28 };
    Minutia minutiae[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const uint8_t *at = theirs + FIRST + 6 * i;
        minutiae[i] = (Minutia){(float)((at[0] & 63) << 8 | at[1]), (float)(at[2] << 8 | at[3]),
                                wrap_angle(-(float)at[4] * PI / 128), 1,
                                at[0] >> 6 == 1 ? MINUTIA_ENDING : MINUTIA_BIFURCATION};
    }
    assert_contains((const char *)exported(minutiae, 1, FRAME, MINUTIAE_CSV).data,
                    "165.0,48.0,150.5,bifurcation");
    Bytes ours = exported(minutiae, COUNT, FRAME, MINUTIAE_ISO);
    assert_memory_equal(ours.data, theirs, FIRST - 2);
    for (int i = 0; i < COUNT; i++)
        assert_memory_equal(ours.data + FIRST + 6 * i, theirs + FIRST + 6 * i, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(csv_angles_turn_anticlockwise),
        TEST(xyt_counts_rows_from_below_and_reverses_angles),
        TEST(iso_has_the_standard_layout),
        TEST(iso_keeps_the_best_255),
        TEST(iso_agrees_with_a_record_made_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
