/* Files as other programs save them, against the answers that come with the reference material. */
#include "image/io.h"
#include "tests/support/check.h"
#include "tests/support/decoding.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 100 };

typedef struct {
    const char *name, *path, *answer, *note;
} Row;

typedef struct {
    int count;
    Row rows[MOST_ROWS];
} Rows;

static const char *input_path(const char *folder, const char *name) {
    return shared_path(arena_printf(test_arena(), "inputs/%s/%s", folder, name));
}

/* The rows that have this answer, or all of them. */
static Rows rows_of(const char *folder, const char *answer) {
    Bytes table;
    Error error;
    assert_ok(file_read(input_path(folder, "expected.tsv"), 1 << 20, test_arena(), &table, &error),
              &error);
    char *rest = strchr((char *)table.data, '\n') + 1;
    Rows found = {0};
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        Row row = {.name = strsep(&line, "\t")};
        row.path = input_path(folder, row.name);
        row.answer = strsep(&line, "\t");
        row.note = line;
        assert_true(found.count < MOST_ROWS);
        if (!answer || strcmp(row.answer, answer) == 0)
            found.rows[found.count++] = row;
    }
    assert_true(found.count > 0);
    return found;
}

/* By the library, and the same by the program. */
static Image read_both_ways(const char *path) {
    Image image = loaded(path);
    RUN_OK("enhance", path, "--working", "--dpi", "500", "-o", "seen.png");
    assert_pixels_near(loaded(scratch_path("seen.png")), image, 0);
    return image;
}

static void lossless_files_give_the_same_pixels_and_minutiae(void **state) {
    (void)state;
    Rows same = rows_of("images", "same-pixels");
    const char *reference = input_path("images", "reference.png");
    const char *minutiae = RUN_OK("minutiae", reference);
    assert_true(strlen(minutiae) > 200);
    for (int i = 0; i < same.count; i++) {
        assert_pixels_near(loaded(same.rows[i].path), loaded(reference), 0);
        assert_string_equal(RUN_OK("minutiae", same.rows[i].path), minutiae);
    }
}

/* Stricter than the answers, which allow a fit of gain and offset first. */
static void lossy_files_come_near(void **state) {
    (void)state;
    Rows near = rows_of("images", "near");
    Image reference = loaded(input_path("images", "reference.png"));
    for (int i = 0; i < near.count; i++) {
        Image image = read_both_ways(near.rows[i].path);
        assert_int_equal(image_area(image), image_area(reference));
        double sum = 0;
        for (size_t at = 0; at < image_area(image); at++)
            sum += abs(image.pixels[at] - reference.pixels[at]);
        assert_true(sum / (double)image_area(image) <=
                    strtod(near.rows[i].note + strlen("mad="), NULL));
    }
}

static void ridge_maps_agree(void **state) {
    (void)state;
    Rows maps = rows_of("images", "same-ridges");
    for (int i = 0; i < maps.count; i++) {
        Image image = read_both_ways(maps.rows[i].path);
        for (size_t at = 0; strstr(maps.rows[i].note, "inversion") && at < image_area(image); at++)
            image.pixels[at] ^= 255;
        assert_pixels_near(image, loaded(input_path("images", "ridges-0-255.png")), 0);
    }
}

static void blanks_hold_no_print(void **state) {
    (void)state;
    Rows blanks = rows_of("images", "no-print");
    for (int i = 0; i < blanks.count; i++) {
        read_both_ways(blanks.rows[i].path);
        assert_contains(RUN("minutiae", blanks.rows[i].path).err, "no fingerprint found");
    }
}

static void damaged_files_are_refused_by_name_and_cause(void **state) {
    (void)state;
    Rows damaged = rows_of("images", "refuse");
    for (int i = 0; i < damaged.count; i++) {
        Outcome outcome = RUN("enhance", damaged.rows[i].path, "-o", "out.png");
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.err, damaged.rows[i].name);
        const char *cause = damaged.rows[i].note + strlen("cause: ");
        assert_contains(strstr(outcome.err, damaged.rows[i].name) + strlen(damaged.rows[i].name),
                        arena_printf(test_arena(), "%.9s", cause));
    }
}

static void wsq_is_within_a_level_of_nist(void **state) {
    (void)state;
    Rows files = rows_of("wsq", NULL);
    for (int i = 0; i < files.count; i++)
        assert_pixels_near(read_both_ways(files.rows[i].path),
                           loaded(input_path("wsq", files.rows[i].answer)), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(lossless_files_give_the_same_pixels_and_minutiae),
        TEST(lossy_files_come_near),
        TEST(ridge_maps_agree),
        TEST(blanks_hold_no_print),
        TEST(damaged_files_are_refused_by_name_and_cause),
        TEST(wsq_is_within_a_level_of_nist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
