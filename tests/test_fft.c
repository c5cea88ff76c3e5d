#include "core/random.h"
#include "image/fft.h"
#include "tests/support/check.h"

static Plane random_plane(int width, int height) {
    Plane plane = plane_new(width, height, test_arena());
    Random random = {7};
    for (int i = 0; i < plane_area(plane); i++)
        plane.values[i] = random_between(&random, -1, 1);
    return plane;
}

/* cos(2 pi (across x + down y)), with x and y running from 0 to 1 over the plane. */
static Plane wave(int width, int height, int across, int down) {
    Plane plane = plane_new(width, height, test_arena());
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            plane_row(plane, y)[x] =
                (float)cos(2 * M_PI * ((double)across * x / width + (double)down * y / height));
    return plane;
}

static Spectrum spectrum_of(Plane plane) {
    Spectrum spectrum = spectrum_new(plane.width, plane.height, test_arena());
    fft_forward(fft_plan(plane.width, plane.height), spectrum, plane);
    return spectrum;
}

static void assert_inverse(Spectrum spectrum, Plane expected, double factor) {
    Plane plane = plane_new(spectrum.width, spectrum.height, test_arena());
    fft_inverse(fft_plan(plane.width, plane.height), plane, spectrum);
    for (int i = 0; i < plane_area(plane); i++)
        assert_near(plane.values[i] / factor, expected.values[i], 1e-5);
}

static void transform_is_the_sum_that_defines_it(void **state) {
    (void)state;
    Plane plane = random_plane(13, 10);
    Spectrum spectrum = spectrum_of(plane);
    const float *bin = spectrum.values;
    for (int down = 0; down < plane.height; down++)
        for (int across = 0; across <= plane.width / 2; across++, bin += 2) {
            double real = 0, imaginary = 0;
            for (int y = 0; y < plane.height; y++)
                for (int x = 0; x < plane.width; x++) {
                    double phase = -2 * M_PI * (across * x / 13.0 + down * y / 10.0);
                    real += plane_row(plane, y)[x] * cos(phase);
                    imaginary += plane_row(plane, y)[x] * sin(phase);
                }
            assert_near(bin[0], real, 1e-4);
            assert_near(bin[1], imaginary, 1e-4);
        }
    assert_inverse(spectrum, plane, plane_area(plane));
}

static void resizing_samples_the_same_wave(void **state) {
    (void)state;
    Spectrum coarse = spectrum_of(wave(16, 12, 7, -5)), fine = spectrum_of(wave(32, 24, 7, -5));
    assert_inverse(spectrum_resized(coarse, 32, 24, test_arena()), wave(32, 24, 7, -5), 16 * 12);
    assert_inverse(spectrum_resized(fine, 16, 12, test_arena()), wave(16, 12, 7, -5), 32 * 24);
    Plane nothing = plane_zeroed(14, 12, test_arena());
    assert_inverse(spectrum_resized(fine, 14, 12, test_arena()), nothing, 32 * 24);
}

static void the_strongest_bin_describes_the_wave(void **state) {
    (void)state;
    Spectrum spectrum = spectrum_of(wave(40, 20, 3, -2));
    Plane power = spectrum_bins(spectrum, test_arena());
    spectrum_power(power, spectrum);
    int peak = 0;
    for (int i = 0; i < plane_area(power); i++)
        peak = power.values[i] > power.values[peak] ? i : peak;
    Waves waves = spectrum_waves(spectrum, test_arena());
    assert_near(power.values[peak], 400 * 400, 1);
    assert_near(waves.frequency.values[peak], 0.125, 1e-6);
    assert_near(tanf(waves.orientation.values[peak]), 0.75, 0.002); /* 4 right, 3 down is a crest */
}

static void plans_are_made_once_and_sizes_waste_little(void **state) {
    (void)state;
    assert_ptr_equal(fft_plan(48, 32), fft_plan(48, 32));
    assert_ptr_not_equal(fft_plan(48, 32), fft_plan(32, 48));
    for (int least = 64; least < 10000; least++) {
        assert_in_range(fft_size(least), least, least + least / 4);
        assert_int_equal(fft_size(least) % 16, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(transform_is_the_sum_that_defines_it),
                                       TEST(resizing_samples_the_same_wave),
                                       TEST(the_strongest_bin_describes_the_wave),
                                       TEST(plans_are_made_once_and_sizes_waste_little)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
