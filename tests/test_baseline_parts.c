/* What the baselines share, against answers that are known or computed plainly. */
#include "enhance/parts/passband.h"
#include "enhance/parts/signature.h"
#include "enhance/parts/stencil.h"
#include "enhance/parts/wedge.h"
#include "enhance/parts/windows.h"
#include "tests/support/check.h"
#include "tests/support/grating.h"
#include "tests/support/whorl.h"

static Canvas canvas_of(Print print) {
    Enhancement job = {arena_copy(test_arena(), &print, sizeof print), .arena = test_arena()};
    return canvas_open(arena_copy(test_arena(), &job, sizeof job), 8);
}

static float *middle_of(Plane plane) {
    return plane_row(plane, plane.height / 2) + plane.width / 2;
}

static void levelling_undoes_brightness_and_contrast(void **state) {
    (void)state;
    Grating grating = {0.6f, 9, 0};
    Print print = grating_print(grating);
    for (int y = 0; y < GRATING_SIDE; y++)
        for (int x = 0; x < GRATING_SIDE; x++)
            image_row(print.grey, y)[x] =
                (uint8_t)lround(90 + 0.5 * y + (40 + 0.4 * x) * grating_height(grating, x, y));
    Canvas canvas = canvas_of(print);
    for (int y = GRATING_RIM; y < GRATING_SIDE - GRATING_RIM; y++)
        for (int x = GRATING_RIM; x < GRATING_SIDE - GRATING_RIM; x++)
            assert_near(plane_row(canvas.grey, y - canvas.box.y)[x - canvas.box.x],
                        M_SQRT2 * grating_height(grating, x, y), 0.1);
}

static void orientation_and_period_are_those_of_the_ridges(void **state) {
    (void)state;
    for (int period = 5; period <= 13; period += 2)
        for (int degrees = 0; degrees < 180; degrees += 20) {
            Grating grating = {(float)degrees * PI / 180, (float)period, 15};
            Canvas canvas = canvas_of(grating_print(grating));
            Plane angles = canvas_angles(&canvas, 12);
            assert_near(orientation_gap(*middle_of(angles), grating.angle), 0, 0.04);
            assert_near(*middle_of(signature_periods(&canvas, angles)), period, 0.03 * period);
        }
}

static double bilinear(Plane plane, double x, double y) {
    const float *corner = plane_row(plane, (int)y) + (int)x, *below = corner + plane.width;
    double right = x - floor(x), down = y - floor(y);
    return (corner[0] * (1 - right) + corner[1] * right) * (1 - down) +
           (below[0] * (1 - right) + below[1] * right) * down;
}

static double sample_lines(Plane grey, LineMask mask, double angle, int x, int y) {
    double sum = 0, total = 0;
    for (int along = -mask.reach; along <= mask.reach; along++) {
        double weight = exp(-pow(along / (double)mask.sigma, 2) / 2);
        total += weight;
        for (int i = 0; i < mask.line_count; i++)
            sum += weight * mask.lines[i].gain *
                   bilinear(grey, x + along * cos(angle) - mask.lines[i].across * sin(angle),
                            y + along * sin(angle) + mask.lines[i].across * cos(angle));
    }
    return sum / total;
}

static void turned_masks_equal_sampling_along_lines(void **state) {
    (void)state;
    Canvas canvas = canvas_of(whorl_print(64, 48, 40));
    Plane angles = canvas_angles(&canvas, 8);
    for (int i = 0; i < plane_area(angles); i++)
        angles.values[i] = (float)(i % 32) * PI / 32;
    const Line lines[] = {{0, -1}, {3.5f, 0.75f}, {-8, 0.5f}};
    LineMask mask = {12, 6, lines, COUNT_OF(lines)};
    Plane one = filter_along_ridges(&canvas, canvas.grey, angles, mask);
    Plane both = filter_both_sides(&canvas, canvas.grey, angles, mask);
    for (int y = CANVAS_MARGIN; y < one.height - CANVAS_MARGIN; y++)
        for (int x = CANVAS_MARGIN; x < one.width - CANVAS_MARGIN; x++) {
            double angle = plane_row(angles, y / TILE)[x / TILE];
            double side = sample_lines(canvas.grey, mask, angle, x, y);
            assert_near(plane_row(one, y)[x], side, 1e-4);
            assert_near(plane_row(both, y)[x],
                        fmin(side, sample_lines(canvas.grey, mask, angle + M_PI, x, y)), 1e-4);
        }
}

static void half_overlapping_windows_add_up_to_the_picture(void **state) {
    (void)state;
    Canvas canvas = canvas_of(grating_print((Grating){0, 8, 0}));
    Windows windows = windows_open(&canvas, 32, 16);
    Plane flat = windows_taper(&windows, 32, 0), cosine = windows_taper(&windows, 32, 16);
    Plane sum = canvas_plane(&canvas);
    for (int i = 0; i < windows.cell_count; i++) {
        windows_analyse(&windows, windows.cells[i], flat);
        windows_add(&windows, windows.cells[i], cosine, sum);
    }
    for (int y = 3 * CANVAS_MARGIN; y < sum.height - 3 * CANVAS_MARGIN; y++)
        for (int x = 3 * CANVAS_MARGIN; x < sum.width - 3 * CANVAS_MARGIN; x++)
            assert_near(plane_row(sum, y)[x] / (32 * 32), plane_row(canvas.grey, y)[x], 0.005);
}

static void wedges_widen_at_a_core_only(void **state) {
    (void)state;
    Canvas straight = canvas_of(grating_print((Grating){1, 9, 0}));
    Plane widths = wedge_widths(canvas_orientation(&straight, 8), TILE, 30, 2, test_arena());
    assert_near(*middle_of(widths), M_PI / 6, 0.02);
    Canvas whorl = canvas_of(whorl_print(160, 160, 0));
    widths = wedge_widths(canvas_orientation(&whorl, 8), TILE, 30, 2, test_arena());
    float at_core = *tile_value(widths, (Tile){11, 13}), far = *tile_value(widths, (Tile){18, 6});
    assert_true(at_core > PI / 2);
    assert_true(far < PI / 3);
}

static void gains_follow_their_formulas(void **state) {
    (void)state;
    for (int i = -200; i <= 200; i++)
        for (int j = 0; j <= 6; j++) {
            float base = powf(1.17f, (float)i), exponent = (float)j / 4;
            assert_near(quick_power(base, exponent) / powf(base, exponent), 1, 0.002);
        }
    assert_near(quick_power(0, 1.5f), 0, 1e-30);
    /* 0.08 and 0.125 are 0.045 apart, and their geometric mean is 0.1. */
    assert_near(butterworth_power(0.1f, 0.1f, 0.045f), 1, 1e-5);
    assert_near(butterworth_power(0.08f, 0.1f, 0.045f), 0.5, 1e-5);
    assert_near(butterworth_power(0.125f, 0.1f, 0.045f), 0.5, 1e-5);
    assert_near(butterworth_power(0, 0.1f, 0.045f), 0, 0);
    for (int degrees = -180; degrees <= 180; degrees++) {
        float sum = 0;
        for (int i = 0; i < 16; i++)
            sum += raised_cosine(orientation_gap((float)degrees * PI / 180, (float)i * PI / 16) /
                                 (PI / 16));
        assert_near(sum, 1, 0.001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(levelling_undoes_brightness_and_contrast),
                                       TEST(orientation_and_period_are_those_of_the_ridges),
                                       TEST(turned_masks_equal_sampling_along_lines),
                                       TEST(half_overlapping_windows_add_up_to_the_picture),
                                       TEST(wedges_widen_at_a_core_only),
                                       TEST(gains_follow_their_formulas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
