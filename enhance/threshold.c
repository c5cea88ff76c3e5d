/* The control: no enhancement, only a comparison of each pixel with its local mean. */
#include "enhance/threshold.h"

#include "core/numeric.h"
#include "enhance/enhancer.h"

enum { RADIUS };

KERNEL(add_row, (int *restrict sums, const uint8_t *row, int sign, int n), (sums, row, sign, n)) {
    for (int x = 0; x < n; x++)
        sums[x] += sign * row[x];
}

/* `columns` holds the sum of each column of the window; `running` is scratch for their totals. */
KERNEL(binarise_row,
       (uint8_t *restrict map, const uint8_t *grey, const int *columns, uint32_t *restrict running,
        int side, int n),
       (map, grey, columns, running, side, n)) {
    uint32_t total = running[0] = 0;
    for (int x = 0; x < n + side - 1; x++)
        running[x + 1] = total += (uint32_t)columns[x];
    for (int x = 0; x < n; x++)
        map[x] = grey[x] * side * side < (int)(running[x + side] - running[x]) ? RIDGE : VALLEY;
}

void threshold_binarise(Image grey, int radius, Box box, Image map, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    int side = 2 * radius + 1;
    Image padded = image_crop(grey, box_grown(box, radius), arena);
    Image part = image_new(box.width, box.height, arena);
    int *columns = NEW_ZEROED(arena, int, padded.width);
    uint32_t *running = NEW(arena, uint32_t, padded.width + 1);
    for (int y = 0; y < side - 1; y++)
        add_row(columns, image_row(padded, y), 1, padded.width);
    for (int y = 0; y < box.height; y++) {
        add_row(columns, image_row(padded, y + side - 1), 1, padded.width);
        binarise_row(image_row(part, y), image_row(padded, y + radius) + radius, columns, running,
                     side, box.width);
        add_row(columns, image_row(padded, y), -1, padded.width);
    }
    image_paste(map, part, box.x, box.y);
    arena_release(arena, mark);
}

static void run(const Enhancement *job, Image map) {
    threshold_binarise(job->print->grey, (int)job->values[RADIUS], job->print->bounds, map,
                       job->arena);
}

const Enhancer threshold_enhancer = {
    .method = {.name = "threshold",
               .version = 1,
               .summary = "Darker than the local mean: the control, with no enhancement",
               .source = "No paper: plain local-mean binarisation",
               .params = {[RADIUS] = {"radius", PARAM_WHOLE, "7", 1, 50,
                                      "reach of the square window on each side, px"}}},
    .run = run,
};
