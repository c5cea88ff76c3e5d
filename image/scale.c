#include "image/scale.h"

#include "core/numeric.h"

static const double WORKING_PERIOD = 9; /* px */
enum { STEPS_PER_DOUBLING = 6 };

/* Periods in px at which nothing is resampled. */
typedef struct {
    double shortest, longest;
} Usual;

static const Usual USUAL_FOR_DATASET = {7.2, 12}, USUAL_FOR_ONE_PRINT = {6, 14.5};

/* The geometric mean of the two middle periods; 0 if there is none. Samples are small. */
static double median_period(const float *periods, int count) {
    double lower = INFINITY, upper = 0;
    for (int i = 0; i < count; i++) {
        int at_most = 0, at_least = 0, measured = 0;
        for (int j = 0; j < count; j++) {
            measured += periods[j] > 0;
            at_most += periods[j] > 0 && periods[j] <= periods[i];
            at_least += periods[j] >= periods[i];
        }
        if (periods[i] > 0 && 2 * at_most >= measured && 2 * at_least >= measured)
            lower = fmin(lower, periods[i]), upper = fmax(upper, periods[i]);
    }
    return upper > 0 ? sqrt(lower * upper) : 0;
}

/* Two decimals, so that the factor printed is the factor used. */
static double scale_for(double period, Usual usual) {
    if (period == 0 || (period >= usual.shortest && period <= usual.longest))
        return 1;
    double steps = round(STEPS_PER_DOUBLING * log2(WORKING_PERIOD / period));
    return round(100 * exp2(steps / STEPS_PER_DOUBLING)) / 100;
}

double scale_for_dataset(const float *periods, int count) {
    return scale_for(median_period(periods, count), USUAL_FOR_DATASET);
}

double scale_for_loose_images(const float *periods, int count) {
    return scale_for(median_period(periods, count), USUAL_FOR_ONE_PRINT);
}

static int scaled_side(int side, double scale) {
    return max_int((int)lround(side * scale), 1);
}

Image image_rescale(Image image, double scale, Arena *arena) {
    if (scale == 1)
        return image;
    return image_resize(image, scaled_side(image.width, scale), scaled_side(image.height, scale),
                        arena);
}
