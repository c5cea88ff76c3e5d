#include "image/morphology.h"

#include "core/numeric.h"

/* The greatest (or least) of `count` pixels `step` apart, in place. Spans double in each pass. */
KERNEL(spread, (uint8_t * pixels, int n, int step, int count, bool greatest),
       (pixels, n, step, count, greatest)) {
    for (int span = 1; span < count; span *= 2) {
        int offset = min_int(span, count - span) * step;
        const uint8_t *ahead = pixels + offset;
#pragma omp simd
        for (int i = 0; i < n - offset; i++) {
            uint8_t a = pixels[i], b = ahead[i], high = a > b ? a : b, low = a < b ? a : b;
            pixels[i] = greatest ? high : low;
        }
    }
}

/* Each spread moves the picture up and left by the radius, which uses up the margin. */
static Image spread_and_return(Image image, int radius, bool greatest_first, Arena *arena) {
    Image wide = image_crop(image, box_grown(image_box(image), 2 * radius), arena);
    for (int pass = 0; pass < 4; pass++)
        spread(wide.pixels, wide.width * wide.height, pass % 2 ? wide.width : 1, 2 * radius + 1,
               (pass < 2) == greatest_first);
    return image_crop(wide, image_box(image), arena);
}

Image image_closed(Image image, int radius, Arena *arena) {
    return spread_and_return(image, radius, true, arena);
}

Image image_opened(Image image, int radius, Arena *arena) {
    return spread_and_return(image, radius, false, arena);
}

/* A stretch of one row. Runs that touch above or below form a region, kept in its root run. */
typedef struct {
    int y, from, to, parent, area;
    bool at_edge;
} Run;

typedef struct {
    Run *runs;
    int count;
} Regions;

static Run *root_of(Run *runs, int run) {
    while (runs[run].parent != run)
        run = runs[run].parent = runs[runs[run].parent].parent;
    return &runs[run];
}

static void join(Run *runs, int first, int second) {
    Run *a = root_of(runs, first), *b = root_of(runs, second);
    if (a == b)
        return;
    b->parent = a->parent;
    a->area += b->area;
    a->at_edge |= b->at_edge;
}

static Regions regions_find(Image image, uint8_t value, Arena *arena) {
    Regions found = {0};
    for (int y = 0, above = 0; y < image.height; y++) {
        const uint8_t *row = image_row(image, y);
        int row_start = found.count;
        for (int x = 0; x < image.width; x++) {
            if (row[x] != value)
                continue;
            int from = x, index = found.count;
            while (x < image.width && row[x] == value)
                x++;
            bool at_edge = y == 0 || y == image.height - 1 || from == 0 || x == image.width;
            *APPEND(arena, found.runs, found.count) = (Run){y, from, x, index, x - from, at_edge};
            while (above < row_start && found.runs[above].to <= from)
                above++;
            for (int other = above; other < row_start && found.runs[other].from < x; other++)
                join(found.runs, other, index);
        }
        above = row_start;
    }
    return found;
}

static void paint(Image image, Run run, uint8_t value) {
    for (int x = run.from; x < run.to; x++)
        image_row(image, run.y)[x] = value;
}

void regions_keep_large(Image image, float share, Arena *arena) {
    Regions bright = regions_find(image, 255, arena);
    int largest = 0;
    for (int i = 0; i < bright.count; i++)
        largest = max_int(largest, bright.runs[i].area);
    for (int i = 0; i < bright.count; i++)
        if ((float)root_of(bright.runs, i)->area < share * (float)largest)
            paint(image, bright.runs[i], 0);
}

void regions_fill_holes(Image image, int most, Arena *arena) {
    Regions dark = regions_find(image, 0, arena);
    for (int i = 0; i < dark.count; i++) {
        const Run *region = root_of(dark.runs, i);
        if (!region->at_edge && region->area <= most)
            paint(image, dark.runs[i], 255);
    }
}
