#include "core/random.h"
#include "image/draw.h"
#include "tests/support/check.h"

enum { SIDE = 40 };

static const Pen THIN = {.width = 1};

static Picture blank(void) {
    return picture_from_image(image_filled(SIDE, SIDE, 255, test_arena()), 0, test_arena());
}

static int grey_at(Picture picture, int x, int y) {
    return image_row(picture_to_image(picture, test_arena()), y)[x];
}

/* By walking along the line. */
static float distance_to_line(int x, int y, Spot from, Spot to) {
    float least = INFINITY;
    for (int step = 0; step <= 500; step++) {
        float t = (float)step / 500;
        least = min_float(least, hypotf(from.x + t * (to.x - from.x) - (float)x,
                                        from.y + t * (to.y - from.y) - (float)y));
    }
    return least;
}

static void lines_ink_what_is_near_them_even_from_outside(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 20; trial++) {
        Spot from = {random_between(&random, -20, 60), random_between(&random, -20, 60)};
        Spot to = {random_between(&random, -20, 60),
                   trial ? random_between(&random, -20, 60) : from.y};
        Picture picture = blank();
        draw_line(picture, from, to, (Pen){.width = 3});
        Image image = picture_to_image(picture, test_arena());
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                assert_near(image_row(image, y)[x],
                            255 * ramp(distance_to_line(x, y, from, to), 1, 2), 4);
    }
}

static void marks_have_their_shapes_and_tails_turn_from_x_to_y(void **state) {
    (void)state;
    Picture circle = blank(), square = blank();
    draw_marker(circle, (Spot){20, 20}, PI / 2, MARK_CIRCLE, 5, THIN);
    draw_mark(square, (Spot){20, 20}, MARK_SQUARE, 5, THIN);
    assert_int_equal(grey_at(circle, 23, 24), 0);
    assert_int_equal(grey_at(circle, 25, 25), 255);
    assert_int_equal(grey_at(square, 25, 25), 0);
    assert_int_equal(grey_at(circle, 20, 20), 255);
    assert_int_equal(grey_at(circle, 20, 32), 0);
    assert_int_equal(grey_at(circle, 20, 8), 255);
}

static void panels_stand_side_by_side_on_white(void **state) {
    (void)state;
    Arena *arena = test_arena();
    Picture panels[] = {picture_from_image(image_filled(2, 1, 10, arena), 0, arena),
                        picture_from_image(image_filled(1, 2, 55, arena), 0.5f, arena)};
    Image row = picture_to_image(picture_beside(panels, 2, 1, arena), arena);
    const uint8_t expected[] = {10, 10, 255, 155, 255, 255, 255, 155};
    assert_int_equal(row.width, 4);
    assert_int_equal(row.height, 2);
    assert_memory_equal(row.pixels, expected, sizeof expected);
}

static void orientation_is_drawn_along_the_angle_and_under_the_mask(void **state) {
    (void)state;
    Arena *arena = test_arena();
    Image white = image_filled(SIDE, SIDE, 255, arena), mask = image_filled(SIDE, SIDE, 0, arena);
    image_paste(mask, white, -SIDE / 2, 0);
    Plane angles = {2, 1, (float[]){PI / 4, PI / 4}};
    Image field = draw_orientation(white, mask, angles, 16, (Box){4, 10, 32, 16}, arena);
    assert_int_equal(image_row(field, 18 + 2)[12 + 2], 0);
    assert_int_equal(image_row(field, 18 - 2)[12 + 2], 255);
    assert_int_equal(image_row(field, 18)[28], 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(lines_ink_what_is_near_them_even_from_outside),
        TEST(marks_have_their_shapes_and_tails_turn_from_x_to_y),
        TEST(panels_stand_side_by_side_on_white),
        TEST(orientation_is_drawn_along_the_angle_and_under_the_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
