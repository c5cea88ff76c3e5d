/* The sample is the readable images whose contents hash lowest, so it does not depend on names or
 * order, and one more image seldom changes it. */
#include "eval/run/dataset_scale.h"

#include "core/numeric.h"
#include "db/templates.h"
#include "eval/run/survey.h"
#include "image/scale.h"

#include <stdlib.h>

enum { SAMPLE_IMAGES = 32, MOST_KEPT_PIXELS = 1 << 20 };

typedef struct {
    Item *item;
    float period;
    bool known, keep;
} Probe;

static int by_content(const void *a, const void *b) {
    Hash first = ((const Probe *)a)->item->content, second = ((const Probe *)b)->item->content;
    return (first > second) - (first < second);
}

static Hash period_key(const Item *item) {
    return hash_number(hash_text(item->content, "ridge period"), PRINT_VERSION);
}

static bool measure(void *context, int index, Worker *worker, Error *error) {
    (void)error;
    Probe *probe = (Probe *)context + index;
    Image image;
    if (!probe->known && item_decode(probe->item, worker, &image)) {
        probe->period = ridge_period_measure(image, &worker->scratch);
        if (probe->keep && image_area(image) <= MOST_KEPT_PIXELS)
            probe->item->decoded = image_crop(image, image_box(image), &worker->kept);
    }
    return true;
}

static bool measure_all(Crew *crew, Probe *probes, int count, Db *db, int64_t *spare_bytes,
                        Arena *arena, Error *error) {
    for (Probe *probe = probes; probe < probes + count; probe++) {
        const char *memo = db ? db_memo(db, period_key(probe->item), arena) : NULL;
        *probe =
            (Probe){probe->item, memo ? strtof(memo, NULL) : 0, memo != NULL, *spare_bytes > 0};
    }
    if (!crew_each(crew, count, measure, probes, error))
        return false;
    for (const Probe *probe = probes; probe < probes + count; probe++) {
        *spare_bytes -= (int64_t)image_area(probe->item->decoded);
        if (db && !probe->known && !probe->item->cause)
            db_memo_put(db, period_key(probe->item), arena_printf(arena, "%a", probe->period));
    }
    return true;
}

/* Images without ridges give way to the next in order, as unreadable ones do. */
static bool measure_scale(Crew *crew, Probe *probes, int count, Db *db, int64_t *spare_bytes,
                          Arena *arena, double *scale, Error *error) {
    float periods[SAMPLE_IMAGES];
    int found = 0;
    qsort(probes, (size_t)count, sizeof *probes, by_content);
    for (int next = 0; next < count && found < SAMPLE_IMAGES;) {
        int end = min_int(count, next + SAMPLE_IMAGES - found);
        if (!measure_all(crew, probes + next, end - next, db, spare_bytes, arena, error))
            return false;
        for (; next < end; next++)
            if (probes[next].period > 0)
                periods[found++] = probes[next].period;
    }
    *scale = found ? scale_for_dataset(periods, found) : 1;
    return true;
}

bool survey_scale(Crew *crew, Survey *survey, double dpi, Db *db, int64_t *spare_bytes,
                  Arena *arena, Error *error) {
    Probe *probes = NEW(arena, Probe, survey->count);
    int unknown = 0;
    for (int i = 0; i < survey->count; i++)
        if (dpi == 0 && survey->items[i].sample->dpi == 0 && !survey->items[i].cause)
            probes[unknown++].item = &survey->items[i];
    double measured;
    if (!measure_scale(crew, probes, unknown, db, spare_bytes, arena, &measured, error))
        return false;
    for (Item *item = survey->items; item < survey->items + survey->count; item++) {
        double known = dpi > 0 ? dpi : item->sample->dpi;
        item->scale = known > 0 ? WORKING_DPI / known : measured;
    }
    survey->scale_origin = dpi > 0 ? "given" : unknown ? "measured" : "manifest";
    return true;
}

const double *dataset_scales(const Dataset *dataset, double dpi, Arena *arena) {
    Crew crew = crew_new((Observer){0}, arena);
    Survey survey;
    Error error;
    double *scales = NEW(arena, double, dataset->sample_count);
    /* These fail only when an observer asks them to stop. */
    survey_read(&crew, dataset, arena, &survey, &error);
    survey_scale(&crew, &survey, dpi, NULL, &(int64_t){0}, arena, &error);
    for (int i = 0; i < survey.count; i++)
        scales[i] = survey.items[i].scale;
    crew_free(&crew);
    return scales;
}
