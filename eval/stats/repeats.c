#include "eval/stats/repeats.h"

#include <stdlib.h>

typedef struct {
    Hash content;
    const Experiment *experiment;
    int dataset;
} Holding;

/* By image, its owner first. */
static int by_content(const void *first, const void *second) {
    const Holding *a = first, *b = second;
    if (a->content != b->content)
        return a->content < b->content ? -1 : 1;
    if (a->experiment->images != b->experiment->images)
        return b->experiment->images - a->experiment->images;
    if (a->experiment->recency != b->experiment->recency)
        return a->experiment->recency > b->experiment->recency ? -1 : 1;
    return a->dataset - b->dataset;
}

bool results_find_repeats(Db *db, Results *results, Arena *arena, Error *error) {
    Holding *holdings = NULL;
    int count = 0;
    for (int dataset = 0; dataset < results->dataset_count; dataset++) {
        const Result *row = block_best_run(&results->blocks[dataset]);
        if (!row)
            continue;
        const Experiment *run = row->experiment;
        StoredImage *images;
        if (!db_images(db, run, arena, &images, error))
            return false;
        for (int i = 0; i < run->images; i++)
            *APPEND(arena, holdings, count) = (Holding){images[i].content, run, dataset};
    }
    if (count > 0)
        qsort(holdings, (size_t)count, sizeof *holdings, by_content);
    int *borrowed = NEW_ZEROED(arena, int, results->dataset_count);
    for (int i = 0, owner = 0; i < count; i++) {
        Holding own = holdings[i];
        owner = own.content == holdings[owner].content ? owner : i;
        if (own.dataset != holdings[owner].dataset &&
            2 * ++borrowed[own.dataset] > own.experiment->images)
            results->blocks[own.dataset].repeats = holdings[owner].experiment->dataset;
    }
    return true;
}
