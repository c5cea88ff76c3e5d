/* Overlapping square windows of a canvas: to the frequency domain, and back by adding them up. */
#pragma once

#include "enhance/parts/canvas.h"
#include "image/fft.h"

/* One window is centred on each cell of a grid that covers the print's bounds. */
typedef struct {
    const Canvas *canvas;
    int step;          /* px: the side of a cell */
    int columns, rows; /* of cells */
    Tile *cells;       /* those that touch the print */
    int cell_count;
    Spectrum spectrum; /* of the window last analysed */
    const Fft *fft;
    Plane patch;
} Windows;

/* `size` is the side of the transform, from `step` to 3 CANVAS_MARGIN px. */
Windows windows_open(const Canvas *canvas, int size, int step);

/* Weights for a window: 0 outside the middle `width` px, within which they rise as a raised cosine
 * over `edge` px from each side. */
Plane windows_taper(const Windows *windows, int width, float edge);

/* Sets `spectrum` to that of a cell's window, tapered and less its mean. */
void windows_analyse(const Windows *windows, Tile cell, Plane taper);

/* Adds the picture of `spectrum`, tapered, to a cell's window in a plane of the canvas's size. */
void windows_add(const Windows *windows, Tile cell, Plane taper, Plane sum);
