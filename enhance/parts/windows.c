#include "enhance/parts/windows.h"

#include "enhance/parts/passband.h"

Windows windows_open(const Canvas *canvas, int size, int step) {
    const Print *print = canvas->job->print;
    Arena *arena = canvas->job->arena;
    Windows windows = {.canvas = canvas, .step = step, .fft = fft_plan(size, size)};
    windows.spectrum = spectrum_new(size, size, arena);
    windows.patch = plane_new(size, size, arena);
    windows.columns = divide_up(print->bounds.width, step);
    windows.rows = divide_up(print->bounds.height, step);
    windows.cells = NEW(arena, Tile, windows.columns * windows.rows);
    for (int row = 0; row < windows.rows; row++)
        for (int column = 0; column < windows.columns; column++) {
            Box box = {print->bounds.x + column * step, print->bounds.y + row * step, step, step};
            if (print_touches(print, box))
                windows.cells[windows.cell_count++] = (Tile){column, row};
        }
    return windows;
}

static float taper_at(int i, int size, int width, float edge) {
    float inside = (float)width / 2 - fabsf((float)i - (float)(size - 1) / 2);
    return inside <= 0 ? 0 : inside >= edge ? 1 : raised_cosine(1 - inside / edge);
}

Plane windows_taper(const Windows *windows, int width, float edge) {
    int size = windows->patch.width;
    Plane taper = plane_new(size, size, windows->canvas->job->arena);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            plane_row(taper, y)[x] =
                taper_at(x, size, width, edge) * taper_at(y, size, width, edge);
    return taper;
}

/* A window that would leave the canvas is moved back into it. */
static float *window_corner(const Windows *windows, Tile cell, Plane plane) {
    int size = windows->patch.width, first = CANVAS_MARGIN - (size - windows->step) / 2;
    return plane_row(plane, clamp_int(first + cell.row * windows->step, 0, plane.height - size)) +
           clamp_int(first + cell.column * windows->step, 0, plane.width - size);
}

KERNEL(cut_patch, (float *restrict patch, const float *corner, ptrdiff_t width, Plane taper),
       (patch, corner, width, taper)) {
    for (int y = 0; y < taper.height; y++, patch += taper.width)
        for (int x = 0; x < taper.width; x++)
            patch[x] = corner[y * width + x] * plane_row(taper, y)[x];
}

void windows_analyse(const Windows *windows, Tile cell, Plane taper) {
    Plane grey = windows->canvas->grey;
    cut_patch(windows->patch.values, window_corner(windows, cell, grey), grey.width, taper);
    fft_forward(windows->fft, windows->spectrum, windows->patch);
    windows->spectrum.values[0] = 0;
}

KERNEL(add_patch, (float *restrict corner, ptrdiff_t width, const float *patch, Plane taper),
       (corner, width, patch, taper)) {
    for (int y = 0; y < taper.height; y++, patch += taper.width)
        for (int x = 0; x < taper.width; x++)
            corner[y * width + x] += patch[x] * plane_row(taper, y)[x];
}

void windows_add(const Windows *windows, Tile cell, Plane taper, Plane sum) {
    fft_inverse(windows->fft, windows->patch, windows->spectrum);
    add_patch(window_corner(windows, cell, sum), sum.width, windows->patch.values, taper);
}
