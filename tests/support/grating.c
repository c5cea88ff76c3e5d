#include "tests/support/grating.h"

#include "core/random.h"
#include "tests/support/check.h"
#include "tests/support/whorl.h"

double grating_height(Grating grating, double x, double y) {
    double angle = grating.angle;
    return cos(1 + 2 * M_PI * (y * cos(angle) - x * sin(angle)) / grating.period);
}

Print grating_print(Grating grating) {
    Print print = whorl_print(GRATING_SIDE, GRATING_SIDE, 0);
    Random random = {1};
    for (int y = 0; y < GRATING_SIDE; y++)
        for (int x = 0; x < GRATING_SIDE; x++) {
            double grey =
                128 + 60 * grating_height(grating, x, y) + grating.noise * random_normal(&random);
            image_row(print.grey, y)[x] = (uint8_t)clamp_int((int)lround(grey), 0, 255);
        }
    return print;
}

double grating_agreement(Grating grating, Image map) {
    double right = 0, count = 0;
    for (int y = GRATING_RIM; y < GRATING_SIDE - GRATING_RIM; y++)
        for (int x = GRATING_RIM; x < GRATING_SIDE - GRATING_RIM; x++) {
            double height = grating_height(grating, x, y);
            if (fabs(height) > M_SQRT1_2) {
                right += image_row(map, y)[x] == (height < 0 ? RIDGE : VALLEY);
                count++;
            }
        }
    return right / count;
}

double grating_share_right(const char *spec, Grating grating) {
    Print print = grating_print(grating);
    return grating_agreement(grating, map_of_spec(spec, &print, NULL));
}
