#include "eval/plot/kinds.h"

#include <math.h>

enum { MOST_DECADES_LABELLED = 5 };

const Result **drawing_order(const Drawing *drawing, int *count) {
    const Results *results = drawing->results;
    const Result **order = NEW(drawing->arena, const Result *, results->system_count);
    bool *listed = NEW_ZEROED(drawing->arena, bool, results->system_count);
    *count = 0;
    for (int i = drawing->block_count - 1; i >= 0; i--)
        for (int j = 0; j < drawing->blocks[i].count; j++) {
            const Result *row = &drawing->blocks[i].rows[j];
            if (!listed[row->system - results->systems])
                order[(*count)++] = row;
            listed[row->system - results->systems] = true;
        }
    return order;
}

void marks_add(Marks *marks, const Drawing *drawing, const System *system) {
    for (int i = 0; i < drawing->block_count; i++) {
        const Result *row = block_find(&drawing->blocks[i], system->enhancer, system->matcher);
        marks->stale |= row && row->stale;
        marks->other_pairs |= row && row->other_pairs;
    }
}

const char *with_marks(const char *label, Marks marks, Arena *arena) {
    return arena_printf(arena, "%s%s%s", label, marks.stale ? " [outdated]" : "",
                        marks.other_pairs ? " [other pairs]" : "");
}

const char *marked_label(const Drawing *drawing, const System *system) {
    Marks marks = {0};
    marks_add(&marks, drawing, system);
    return with_marks(system->label, marks, drawing->arena);
}

double tic_step(double length) {
    double least = length / 6, power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void set_percent_log_axis(Figure *figure, char axis, double lowest) {
    double start = LOG_MARGIN * fmin(lowest, 10);
    int first = (int)ceil(log10(start));
    bool crowded = axis == 'x' && figure->layout.panels > 1 && 2 - first > MOST_DECADES_LABELLED;
    const char *tics = "";
    for (int power = 2; power >= first; power--) {
        const char *label =
            arena_printf(figure->arena, "%.*f", power < 0 ? -power : 0, pow(10, power));
        tics = arena_printf(figure->arena, "%s%s'%s' 1e%d", tics, *tics ? ", " : "",
                            crowded && power % 2 ? "" : label, power);
    }
    figure_set(figure, "%crange [%g:100]", axis, start);
    figure_set(figure, "logscale %c", axis);
    figure_set(figure, "%ctics (%s)", axis, tics);
}

static Interval drawn_interval(const Result *row) {
    return row->state == INTERVAL_KNOWN ? row->interval
                                        : (Interval){row->rates.eer, row->rates.eer};
}

void set_eer_axis(Figure *figure, char axis, const Result *const *rows, int count) {
    double highest = 0;
    for (int i = 0; i < count; i++)
        highest = fmax(highest, 100 * drawn_interval(rows[i]).high);
    highest = highest > 0 ? 1.05 * highest : 1;
    figure_set(figure, "%crange [0:%g]", axis, highest);
    figure_set(figure, "%ctics %g", axis, tic_step(highest));
}

void put_eer(Figure *figure, double position, const Result *row) {
    Interval interval = drawn_interval(row);
    fprintf(figure->data, "%g %g %g %g\n", position, 100 * row->rates.eer, 100 * interval.low,
            100 * interval.high);
}
