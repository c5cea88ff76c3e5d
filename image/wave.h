/* The strongest plane wave in a small square of an image. */
#pragma once

#include "image/image.h"

enum { WAVE_SIDE = 32, WAVE_BINS = WAVE_SIDE / 2 }; /* px; and frequencies on each side of zero */

typedef struct {
    float period;    /* px; 0 if the square is flat */
    float amplitude; /* grey levels */
    float share;     /* of the square's variance, from 0 to 1 */
} Wave;

typedef struct {
    float at[WAVE_BINS][WAVE_BINS];
} WaveMatrix;

/* The Fourier basis under a window: cosines then sines, [cycles][px from the centre]. */
typedef struct {
    WaveMatrix down[2], across[2]; /* the second pair is the first transposed */
} WaveBasis;

void wave_basis_fill(WaveBasis *basis);

/* The square has its corner at (x, y) and lies inside the image. */
Wave wave_strongest(Image image, int x, int y, const WaveBasis *basis);
