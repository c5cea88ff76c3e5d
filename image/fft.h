/* Two-dimensional Fourier transforms of planes, by FFTW. Their last bits can differ between types
 * of processor, because FFTW chooses its own vector code. */
#pragma once

#include "image/plane.h"

/* The bins with no negative horizontal frequency: `height` rows of `width` / 2 + 1 complex numbers,
 * each a real and an imaginary part. The later half of the rows have negative frequencies. */
typedef struct {
    int width, height; /* of the plane */
    float *values;
} Spectrum;

typedef struct Fft Fft;

/* The transforms of one size. They are planned at the first request, from any thread, and kept
 * until the process ends, so sizes should come from a short list such as fft_size's. */
const Fft *fft_plan(int width, int height);

/* The next multiple of 16 that is quick to transform; less than a quarter more above 64. */
int fft_size(int least);

/* Planes and spectra have the planned size and start where an arena put them. The inverse spoils
 * the spectrum, and gives the plane times its area. */
void fft_forward(const Fft *fft, Spectrum out, Plane in);
void fft_inverse(const Fft *fft, Plane out, Spectrum in);

/* Its values are not set. */
Spectrum spectrum_new(int width, int height, Arena *arena);

/* The spectrum of the same picture sampled more or less densely; both sizes are even. Frequencies
 * that are not below both Nyquist limits become zero. */
Spectrum spectrum_resized(Spectrum spectrum, int width, int height, Arena *arena);

/* A plane with a value for each bin. Its values are not set. */
Plane spectrum_bins(Spectrum spectrum, Arena *arena);

/* The squared magnitude of each bin. */
void spectrum_power(Plane power, Spectrum spectrum);

/* Multiplies each bin by its gain. `out` may be `in`. */
void spectrum_scale(Spectrum out, Spectrum in, Plane gains);

/* The wave that each bin stands for. */
typedef struct {
    Plane frequency;   /* cycles per value of the plane */
    Plane orientation; /* of its crests, give or take pi */
} Waves;

Waves spectrum_waves(Spectrum spectrum, Arena *arena);
