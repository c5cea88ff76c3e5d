#include "image/scale.h"

#include "core/numeric.h"
#include "image/io.h"

/* A little above the usual 9 px: ridges that end up too close cost far more than ones too far
 * apart. */
static const double WORKING_PERIOD = 9.5; /* px */
enum { STEPS_PER_DOUBLING = 6 };

/* The ridge periods, in px, that fingers have at some resolution. */
typedef struct {
    double shortest, longest;
} Usual;

static const Usual USUAL_FOR_DATASET = {8.4, 12.5}, USUAL_FOR_ONE_PRINT = {6, 14.5};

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

/* 1000 dpi is the other standard resolution, and is simply halved. */
static const Usual USUAL_AT_1000_DPI = {16.8, 25};

static bool is_within(double period, Usual usual) {
    return period >= usual.shortest && period <= usual.longest;
}

/* Two decimals, so that the factor printed is the factor used. */
static double scale_for(double period, Usual usual) {
    if (period == 0 || is_within(period, usual))
        return 1;
    if (is_within(period, USUAL_AT_1000_DPI))
        return 0.5;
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

bool scale_check(Image image, double scale, Error *error) {
    int width = scaled_side(image.width, scale), height = scaled_side(image.height, scale);
    return image_check_size(width, height, error) ||
           FAIL(error, "at scale %g, %s; if that scale is wrong, give --dpi", scale,
                error->message);
}

Image image_rescale(Image image, double scale, Arena *arena) {
    if (scale == 1)
        return image;
    return image_resize(image, scaled_side(image.width, scale), scaled_side(image.height, scale),
                        arena);
}
