#include "enhance/parts/wedge.h"

#include "core/numeric.h"

static const float NEARBY_SIGMA = 8; /* px */

/* The mean of unit vectors at twice the angles has a length of about 1 - 2 spread^2. */
Plane wedge_widths(Orientation field, int cell, double wedge, double widening, Arena *arena) {
    Orientation unit = orientation_blurred(field, 0, arena); /* a copy */
    for (int i = 0; i < plane_area(unit.cos2); i++) {
        float c = unit.cos2.values[i], s = unit.sin2.values[i];
        float inverse = 1 / (sqrtf(c * c + s * s) + 1e-12f);
        unit.cos2.values[i] *= inverse;
        unit.sin2.values[i] *= inverse;
        unit.energy.values[i] = 1;
    }
    Plane widths =
        orientation_coherence(orientation_blurred(unit, NEARBY_SIGMA / (float)cell, arena), arena);
    for (int i = 0; i < plane_area(widths); i++) {
        float spread = sqrtf((1 - widths.values[i]) / 2);
        widths.values[i] = (float)wedge * (PI / 180) + (float)widening * spread;
    }
    return widths;
}
