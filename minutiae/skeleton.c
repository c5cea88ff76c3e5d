#include "minutiae/skeleton.h"

#include "core/numeric.h"

enum { LONGEST_TRACE = 18 }; /* steps */

static const float SPUR_STEPS = 6.0f;   /* a shorter branch with a free end is erased */
static const float HOLE_STEPS = 14.0f;  /* two shorter branches that meet again make a hole */
static const float BRIDGE_STEPS = 4.0f; /* quality rises from this length to LONGEST_TRACE */
static const float EDGE_MARGIN = 8.0f;  /* px */

typedef struct {
    int x, y;
} Point;

/* The neighbours in order round a pixel; the even ones share a side with it. */
static const Point STEPS[8] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                               {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static unsigned three_pixels(Bitmap bitmap, int left, int y) {
    const uint64_t *word = bitmap_word(bitmap, left, y);
    return (word[0] >> (left & 63) | word[1] << 1 << (63 - (left & 63))) & 7;
}

/* Bit k is the neighbour at STEPS[k]. */
static unsigned neighbours(Bitmap bitmap, Point at) {
    static const uint8_t lower_bits[8] = {0, 8, 4, 12, 2, 10, 6, 14};
    unsigned middle = three_pixels(bitmap, at.x - 1, at.y);
    return middle >> 2 | lower_bits[three_pixels(bitmap, at.x - 1, at.y + 1)] | (middle & 1) << 4 |
           three_pixels(bitmap, at.x - 1, at.y - 1) << 5;
}

static unsigned beside(unsigned ring) {
    return (ring << 1 | ring >> 7 | ring >> 1 | ring << 7) & 255;
}

/* One neighbour for each branch that leaves the pixel: a corner only if no side is next to it. */
static unsigned exits(unsigned ring) {
    unsigned sides = ring & 0x55;
    return ring & ~beside(sides);
}

static int crossing_number(unsigned ring) {
    int count = 0;
    for (unsigned starts = ring & ~(ring << 1 | ring >> 7); starts; starts &= starts - 1)
        count++;
    return count;
}

typedef struct {
    Point path[LONGEST_TRACE];
    int length;
    int end; /* the crossing number of its last pixel: 2 if the branch goes on */
} Branch;

static void trace(Bitmap skeleton, Point at, int step, int most, Branch *branch) {
    for (branch->length = 0, branch->end = 2; branch->length < most && branch->end == 2;) {
        at = (Point){at.x + STEPS[step].x, at.y + STEPS[step].y};
        branch->path[branch->length++] = at;
        unsigned ring = neighbours(skeleton, at), back = 1U << (step ^ 4);
        unsigned onward = exits(ring) & ~(back | beside(back));
        if (onward && !(onward & (onward - 1)))
            step = __builtin_ctz(onward);
        else
            branch->end = onward ? 3 : 1;
    }
}

static Point tip(const Branch *branch) {
    return branch->path[branch->length - 1];
}

static bool is_well_inside(Image mask, Point at) {
    int side = (int)EDGE_MARGIN, corner = (int)(EDGE_MARGIN * 0.71f);
    if (at.x < side || at.y < side || at.x + side >= mask.width || at.y + side >= mask.height)
        return false;
    for (int k = 0; k < 8; k++) {
        int reach = k % 2 ? corner : side;
        if (!image_row(mask, at.y + reach * STEPS[k].y)[at.x + reach * STEPS[k].x])
            return false;
    }
    return true;
}

typedef struct {
    Point *items;
    int count;
} Points;

static Points nodes_inside(Bitmap skeleton, Image mask, Arena *arena) {
    Bitmap nodes = bitmap_nodes(skeleton, arena);
    Points points = {0};
    for (int y = 0; y < nodes.height; y++)
        for (int x = 0; x < nodes.width; x += 64)
            for (uint64_t word = *bitmap_word(nodes, x, y); word; word &= word - 1) {
                Point at = {x + __builtin_ctzll(word), y};
                if (is_well_inside(mask, at))
                    *APPEND(arena, points.items, points.count) = at;
            }
    return points;
}

static void erase_if_spur(Bitmap skeleton, Point at) {
    unsigned ring = neighbours(skeleton, at);
    if (!bitmap_get(skeleton, at.x, at.y) || crossing_number(ring) != 1)
        return;
    Branch branch;
    trace(skeleton, at, __builtin_ctz(exits(ring)), (int)SPUR_STEPS, &branch);
    if (branch.end == 2)
        return;
    bitmap_clear(skeleton, at.x, at.y);
    for (int i = 0; i < branch.length - (branch.end == 3); i++)
        bitmap_clear(skeleton, branch.path[i].x, branch.path[i].y);
}

static float heading(Point from, Point to) {
    return quick_atan2((float)(to.y - from.y), (float)(to.x - from.x));
}

static bool is_hole(const Branch *a, const Branch *b) {
    int dx = tip(a).x - tip(b).x, dy = tip(a).y - tip(b).y;
    return a->end == 3 && b->end == 3 && dx * dx + dy * dy <= 2 &&
           (float)max_int(a->length, b->length) < HOLE_STEPS;
}

/* A fork points midway between the two branches that are closest in direction. */
static bool direct_fork(Point at, const Branch *branches, float *direction) {
    float narrowest = 2 * PI;
    for (int i = 0; i < 3; i++) {
        const Branch *a = &branches[i], *b = &branches[(i + 1) % 3];
        if (is_hole(a, b))
            return false;
        float first = heading(at, tip(a)), between = wrap_angle(heading(at, tip(b)) - first);
        if (fabsf(between) < narrowest) {
            narrowest = fabsf(between);
            *direction = wrap_angle(first + between / 2);
        }
    }
    return true;
}

static bool read_node(Bitmap skeleton, Point at, Minutia *minutia) {
    unsigned ring = neighbours(skeleton, at), ways = exits(ring);
    int count = crossing_number(ring), shortest = LONGEST_TRACE;
    if (!bitmap_get(skeleton, at.x, at.y) || (count != 1 && count != 3))
        return false;
    Branch branches[3];
    for (int i = 0; i < count; i++, ways &= ways - 1) {
        trace(skeleton, at, __builtin_ctz(ways), LONGEST_TRACE, &branches[i]);
        shortest = min_int(shortest, branches[i].length);
    }
    *minutia = (Minutia){(float)at.x, (float)at.y, heading(at, tip(&branches[0])),
                         ramp((float)shortest, BRIDGE_STEPS, LONGEST_TRACE),
                         count == 1 ? MINUTIA_ENDING : MINUTIA_BIFURCATION};
    return minutia->quality > 0 && (count == 1 || direct_fork(at, branches, &minutia->direction));
}

Minutiae skeleton_minutiae(Bitmap skeleton, Image mask, Arena *arena) {
    Points nodes = nodes_inside(skeleton, mask, arena);
    for (int i = 0; i < nodes.count; i++)
        erase_if_spur(skeleton, nodes.items[i]);
    nodes = nodes_inside(skeleton, mask, arena);
    Minutiae found = {NEW(arena, Minutia, nodes.count), 0};
    for (int i = 0; i < nodes.count; i++)
        found.count += read_node(skeleton, nodes.items[i], &found.items[found.count]);
    return found;
}
