#include "eval/plot/curve.h"

#include <math.h>

enum { MEAN_STEPS = 300 };
static const double CLOSEST_RATIO = 1.01; /* of the FMRs of two steps */

static void add_step(Curve *curve, Step step, Arena *arena) {
    if (!curve->count || step.fmr == 1 || step.fnmr < curve->steps[curve->count - 1].fnmr)
        *APPEND(arena, curve->steps, curve->count) = step;
}

Curve curve_of(const Ranking *ranking, Arena *arena) {
    Curve curve = {0};
    double lowest = 1 / (double)ranking->impostor, reach = lowest;
    OperatingPoint point = point_above_all(ranking);
    for (OperatingPoint before = point; point_lower(ranking, &point); before = point)
        if (point.fmr > reach) {
            add_step(&curve, (Step){fmax(before.fmr, lowest), before.fnmr}, arena);
            reach = point.fmr * CLOSEST_RATIO;
        }
    add_step(&curve, (Step){1, 0}, arena);
    return curve;
}

double curve_at(Curve curve, double fmr) {
    int i = 0;
    while (i + 1 < curve.count && curve.steps[i + 1].fmr <= fmr)
        i++;
    return curve.steps[i].fnmr;
}

Curve curve_mean(const Curve *curves, int count, Arena *arena) {
    double lowest = 0;
    for (int i = 0; i < count; i++)
        lowest = fmax(lowest, curves[i].steps[0].fmr);
    Curve mean = {0};
    for (int place = MEAN_STEPS; place >= 0; place--) {
        Step step = {pow(lowest, (double)place / MEAN_STEPS), 0};
        for (int i = 0; i < count; i++)
            step.fnmr += curve_at(curves[i], step.fmr) / count;
        add_step(&mean, step, arena);
    }
    return mean;
}
