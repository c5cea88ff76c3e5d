/* A windowed Fourier transform as products of small matrices. Taken about the square's centre,
 * cosines meet only the even part of the picture and sines only the odd part, which quarters the
 * work. Unlike FFTW's, its bits are the same on every processor, so shards agree on the scale. */
#include "image/wave.h"

#include "core/numeric.h"
#include "core/vector.h"

enum { BINS = WAVE_BINS, EVEN = 0, ODD = 1 };

/* Energy at [1 + cycles down][BINS + cycles across]. The other half plane mirrors this one, and
 * only its first row is kept. */
typedef struct {
    float at[1 + BINS][2 * BINS];
} Spectrum;

/* Scaled so that a wave of amplitude a has the energy a^2. */
void wave_basis_fill(WaveBasis *basis) {
    for (int t = 0; t < BINS; t++) {
        float turn = 2 * PI * ((float)t + 0.5f) / WAVE_SIDE, window = quick_cos(turn / 2) / BINS;
        for (int k = 0; k < BINS; k++) {
            float angle = (float)k * turn;
            basis->down[EVEN].at[k][t] = basis->across[EVEN].at[t][k] = window * quick_cos(angle);
            basis->down[ODD].at[k][t] = basis->across[ODD].at[t][k] = window * quick_sin(angle);
        }
    }
}

INLINE void multiply(WaveMatrix *restrict out, const WaveMatrix *left, const WaveMatrix *right) {
    for (int i = 0; i < BINS; i += LANES)
        for (int j = 0; j < BINS; j += LANES) {
            Floats sums[LANES] = {0};
            for (int t = 0; t < BINS; t++) {
                Floats row = floats_at(&right->at[t][j]);
                for (int k = 0; k < LANES; k++)
                    sums[k] += left->at[i + k][t] * row;
            }
            for (int k = 0; k < LANES; k++)
                floats_put(&out->at[i + k][j], sums[k]);
        }
}

/* parts[down][across] is even or odd in each direction. */
INLINE void fold(WaveMatrix parts[restrict 2][2], const uint8_t *centre, int stride) {
    for (int y = 0; y < BINS; y++) {
        const uint8_t *below = centre + y * stride, *above = centre - (y + 1) * stride;
        for (int x = 0; x < BINS; x++) {
            int right_sum = below[x] + above[x], left_sum = below[-1 - x] + above[-1 - x];
            int right_step = below[x] - above[x], left_step = below[-1 - x] - above[-1 - x];
            parts[EVEN][EVEN].at[y][x] = (float)(right_sum + left_sum);
            parts[EVEN][ODD].at[y][x] = (float)(right_sum - left_sum);
            parts[ODD][EVEN].at[y][x] = (float)(right_step + left_step);
            parts[ODD][ODD].at[y][x] = (float)(right_step - left_step);
        }
    }
}

/* The window spreads the mean level over the lowest frequencies. */
INLINE void remove_mean(WaveMatrix *cosines, const WaveBasis *basis) {
    float spread[BINS] = {0};
    for (int t = 0; t < BINS; t++)
        for (int k = 0; k < BINS; k++)
            spread[k] += basis->across[EVEN].at[t][k];
    float mean = cosines->at[0][0] / (spread[0] * spread[0]);
    for (int v = 0; v < BINS; v++)
        for (int u = 0; u < BINS; u++)
            cosines->at[v][u] -= mean * spread[v] * spread[u];
}

INLINE float energy(float real, float imaginary) {
    return real * real + imaginary * imaginary;
}

KERNEL(transform,
       (Spectrum *restrict spectrum, const uint8_t *centre, int stride, const WaveBasis *basis),
       (spectrum, centre, stride, basis)) {
    WaveMatrix parts[2][2], half;
    fold(parts, centre, stride);
    for (int down = EVEN; down <= ODD; down++)
        for (int across = EVEN; across <= ODD; across++) {
            multiply(&half, &basis->down[down], &parts[down][across]);
            multiply(&parts[down][across], &half, &basis->across[across]);
        }
    remove_mean(&parts[EVEN][EVEN], basis);
    for (int v = 0; v < BINS; v++) {
        const float *cc = parts[EVEN][EVEN].at[v], *ss = parts[ODD][ODD].at[v];
        const float *sc = parts[ODD][EVEN].at[v], *cs = parts[EVEN][ODD].at[v];
        float *row = &spectrum->at[1 + v][BINS];
        row[-BINS] = 0;
        for (int u = 0; u < BINS; u++)
            row[-u] = energy(cc[u] + ss[u], sc[u] - cs[u]);
        for (int u = 0; u < BINS; u++)
            row[u] = energy(cc[u] - ss[u], sc[u] + cs[u]);
    }
    for (int u = 0; u < 2 * BINS; u++)
        spectrum->at[0][u] = spectrum->at[2][(2 * BINS - u) % (2 * BINS)];
}

/* The highest value in each column, and each column's sum. Row zero holds every wave twice. */
KERNEL(survey_columns, (float *restrict peaks, float *restrict sums, const Spectrum *spectrum),
       (peaks, sums, spectrum)) {
    for (int u = 0; u < 2 * BINS; u++)
        peaks[u] = spectrum->at[1][u], sums[u] = spectrum->at[1][u] / 2;
    for (int v = 2; v < BINS; v++)
        for (int u = 0; u < 2 * BINS; u++) {
            peaks[u] = max_float(peaks[u], spectrum->at[v][u]);
            sums[u] += spectrum->at[v][u];
        }
}

/* The window puts nearly all of a wave's energy in 3 x 3 bins, whose centroid is its frequency. */
static Wave wave_around(const Spectrum *spectrum, int row, int column, float total) {
    float sum = 0, down = 0, across = 0;
    for (int v = row - 1; v <= row + 1; v++)
        for (int u = column - 1; u <= column + 1; u++) {
            sum += spectrum->at[v][u];
            down += spectrum->at[v][u] * (float)(v - 1);
            across += spectrum->at[v][u] * (float)(u - BINS);
        }
    float moment = sqrtf(energy(down, across));
    return moment > 0 ? (Wave){WAVE_SIDE * sum / moment, sqrtf(sum), min_float(sum / total, 1)}
                      : (Wave){0};
}

Wave wave_strongest(Image image, int x, int y, const WaveBasis *basis) {
    Spectrum spectrum;
    float peaks[2 * BINS], sums[2 * BINS], total = 0;
    transform(&spectrum, image_row(image, y + BINS) + x + BINS, image.width, basis);
    survey_columns(peaks, sums, &spectrum);
    int column = BINS, row = 1;
    for (int u = 1; u < 2 * BINS - 1; u++) {
        column = peaks[u] > peaks[column] ? u : column;
        total += sums[u];
    }
    while (spectrum.at[row][column] < peaks[column])
        row++;
    return wave_around(&spectrum, row, column, total);
}
