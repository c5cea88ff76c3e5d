#include "image/fft.h"

#include "core/numeric.h"

#include <fftw3.h>
#include <string.h>

struct Fft {
    int width, height;
    fftwf_plan forward, inverse;
    const Fft *next;
};

/* FFTW's planner serves one thread at a time; a finished plan serves any number. */
static struct {
    Arena arena;
    const Fft *first;
} plans;

/* FFTW_ESTIMATE times nothing, so every run chooses the same arithmetic. */
static const Fft *plan_new(int width, int height) {
    Arena scratch = {0};
    float *real = plane_new(width, height, &scratch).values;
    fftwf_complex *bins = (fftwf_complex *)spectrum_new(width, height, &scratch).values;
    Fft *fft = NEW(&plans.arena, Fft, 1);
    *fft = (Fft){.width = width, .height = height, .next = plans.first};
    fft->forward = fftwf_plan_dft_r2c_2d(height, width, real, bins, FFTW_ESTIMATE);
    fft->inverse = fftwf_plan_dft_c2r_2d(height, width, bins, real, FFTW_ESTIMATE);
    arena_free(&scratch);
    return plans.first = fft;
}

const Fft *fft_plan(int width, int height) {
    const Fft *fft;
#pragma omp critical(fft_planner)
    {
        fft = plans.first;
        while (fft && (fft->width != width || fft->height != height))
            fft = fft->next;
        if (!fft)
            fft = plan_new(width, height);
    }
    return fft;
}

int fft_size(int least) {
    int unit = 16;
    while (8 * unit < least)
        unit *= 2;
    return unit * divide_up(least, unit);
}

void fft_forward(const Fft *fft, Spectrum out, Plane in) {
    fftwf_execute_dft_r2c(fft->forward, in.values, (fftwf_complex *)out.values);
}

void fft_inverse(const Fft *fft, Plane out, Spectrum in) {
    fftwf_execute_dft_c2r(fft->inverse, (fftwf_complex *)in.values, out.values);
}

static int bins_per_row(Spectrum spectrum) {
    return spectrum.width / 2 + 1;
}

static float *spectrum_row(Spectrum spectrum, int cycles) {
    int row = cycles < 0 ? cycles + spectrum.height : cycles;
    return spectrum.values + (ptrdiff_t)row * 2 * bins_per_row(spectrum);
}

Spectrum spectrum_new(int width, int height, Arena *arena) {
    Spectrum spectrum = {width, height, NULL};
    spectrum.values = NEW(arena, float, 2 * bins_per_row(spectrum) * height);
    return spectrum;
}

Spectrum spectrum_resized(Spectrum spectrum, int width, int height, Arena *arena) {
    Spectrum resized = {width, height, NULL};
    resized.values = NEW_ZEROED(arena, float, 2 * bins_per_row(resized) * height);
    int across = min_int(width, spectrum.width) / 2, down = min_int(height, spectrum.height) / 2;
    for (int cycles = 1 - down; cycles < down; cycles++)
        memcpy(spectrum_row(resized, cycles), spectrum_row(spectrum, cycles),
               sizeof(fftwf_complex) * (size_t)across);
    return resized;
}

Plane spectrum_bins(Spectrum spectrum, Arena *arena) {
    return plane_new(bins_per_row(spectrum), spectrum.height, arena);
}

KERNEL(square_bins, (float *restrict power, const float *bins, ptrdiff_t n), (power, bins, n)) {
    for (ptrdiff_t i = 0; i < n; i++)
        power[i] = bins[2 * i] * bins[2 * i] + bins[2 * i + 1] * bins[2 * i + 1];
}

void spectrum_power(Plane power, Spectrum spectrum) {
    square_bins(power.values, spectrum.values, plane_area(power));
}

KERNEL(scale_bins, (float *out, const float *in, const float *gains, ptrdiff_t n),
       (out, in, gains, n)) {
#pragma omp simd
    for (ptrdiff_t i = 0; i < n; i++) {
        float real = in[2 * i] * gains[i], imaginary = in[2 * i + 1] * gains[i];
        out[2 * i] = real;
        out[2 * i + 1] = imaginary;
    }
}

void spectrum_scale(Spectrum out, Spectrum in, Plane gains) {
    scale_bins(out.values, in.values, gains.values, plane_area(gains));
}

KERNEL(describe_row,
       (float *restrict frequency, float *restrict orientation, int n, float unit, float down),
       (frequency, orientation, n, unit, down)) {
    for (int i = 0; i < n; i++) {
        float across = (float)i * unit;
        frequency[i] = sqrtf(across * across + down * down);
        orientation[i] = quick_atan2(across, -down);
    }
}

Waves spectrum_waves(Spectrum spectrum, Arena *arena) {
    Waves waves;
    waves.frequency = spectrum_bins(spectrum, arena);
    waves.orientation = spectrum_bins(spectrum, arena);
    for (int y = 0; y < spectrum.height; y++) {
        int cycles = 2 * y <= spectrum.height ? y : y - spectrum.height;
        describe_row(plane_row(waves.frequency, y), plane_row(waves.orientation, y),
                     waves.frequency.width, 1 / (float)spectrum.width,
                     (float)cycles / (float)spectrum.height);
    }
    return waves;
}
