#include "match/compass.h"

enum { AT_ONCE = 4 };

INLINE int sector_of(float direction) {
    return (int)nearest(direction * (COMPASS_SECTORS / (2 * PI))) & (COMPASS_SECTORS - 1);
}

Compass compass_new(const Landmarks *marks, Arena *arena) {
    int room = 2 * marks->count + SPAN, count = 0;
    Compass compass = {.x = NEW_ZEROED(arena, float, room),
                       .y = NEW_ZEROED(arena, float, room),
                       .direction = NEW_ZEROED(arena, float, room),
                       .minutia = NEW_ZEROED(arena, uint8_t, room)};
    int sectors[MOST_LANDMARKS];
    for (int j = 0; j < marks->count; j++)
        sectors[j] = sector_of(marks->direction[j]);
    for (int sector = 0; sector < 2 * COMPASS_SECTORS; sector++) {
        for (int j = 0; j < marks->count; j++)
            if (sectors[j] == sector % COMPASS_SECTORS) {
                compass.x[count] = marks->x[j];
                compass.y[count] = marks->y[j];
                compass.direction[count] = marks->direction[j];
                compass.minutia[count++] = (uint8_t)j;
            }
        compass.starts[sector + 1] = (uint8_t)count;
    }
    return compass;
}

/* A bit for each minutia, of SPAN from `start`, that is near a place and direction. */
INLINE uint32_t near_bits(const Compass *b, int start, Place place, float reach, float direction,
                          float angle) {
    const float *x = b->x + start, *y = b->y + start, *directions = b->direction + start;
    uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (int j = 0; j < SPAN; j++) {
        float turn = fabsf(fabsf(directions[j] - direction) - PI);
        bool near = gap_squared((Place){x[j], y[j]}, place) < reach * reach;
        bits |= LANE_BITS[j] & -(uint32_t)(near & (turn > PI - angle));
    }
    return bits;
}

/* How many bits there are cannot be foreseen, so to save branches a few couples are written whether
 * there are so many or not. */
INLINE void write_couples(Couple *couples, int first, const uint8_t *seconds, uint32_t bits) {
    do {
        for (int k = 0; k < AT_ONCE; k++, bits &= bits - 1)
            *couples++ = (Couple){first, seconds[__builtin_ctz(bits | 1U << SPAN)]};
    } while (bits);
}

KERNEL(list_within,
       (Couple *restrict couples, int *listed, int most, const Landmarks *a, const Compass *b,
        Motion motion, Tolerance tolerance),
       (couples, listed, most, a, b, motion, tolerance)) {
    float x[MOST_LANDMARKS], y[MOST_LANDMARKS], reach[MOST_LANDMARKS], turned[MOST_LANDMARKS];
    int lowest[MOST_LANDMARKS], count = 0;
    int sectors = (int)(tolerance.angle * (COMPASS_SECTORS / PI)) + 2;
    for (int i = 0; i < round_up(a->count, SPAN); i++) {
        Place place = moved(motion, landmark_place(a, i));
        x[i] = place.x;
        y[i] = place.y;
        reach[i] = tolerance.distance + tolerance.stretch * sqrtf(gap_squared(place, motion.to));
        turned[i] = wrap_angle(a->direction[i] + motion.angle);
        lowest[i] = sector_of(turned[i] - tolerance.angle);
    }
    for (int i = 0; i < a->count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): all were set above
        int start = b->starts[lowest[i]], end = b->starts[lowest[i] + sectors];
        for (; start < end && count < most; start += SPAN) {
            uint32_t bits =
                near_bits(b, start, (Place){x[i], y[i]}, reach[i], turned[i], tolerance.angle);
            bits &= (1U << min_int(end - start, SPAN)) - 1;
            write_couples(couples + count, i, b->minutia + start, bits);
            count += __builtin_popcount(bits);
        }
    }
    *listed = min_int(count, most);
}

int couples_within(const Landmarks *a, const Compass *b, Motion motion, Tolerance tolerance,
                   Couple *couples, int most) {
    int listed;
    list_within(couples, &listed, most, a, b, motion, tolerance);
    return listed;
}
