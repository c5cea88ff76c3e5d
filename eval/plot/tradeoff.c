/* ROC and DET: what each FMR costs in FNMR. */
#include "core/numeric.h"
#include "eval/plot/curve.h"
#include "eval/plot/kinds.h"
#include "eval/stats/stored.h"
#include "eval/table/table.h"

enum { MARKERS_ON_CURVE = 5 };
static const double GOLDEN = 0.618034; /* spreads the systems' markers along the axis */

#define DET_COLUMNS "(deviate($1)):(deviate($2))"

/* Where a DET axis may end, in percent. Those marked are labelled even on a small panel. */
static const struct {
    double percent;
    bool main;
} DET_TICS[] = {{1e-5, false}, {1e-4, true}, {1e-3, false}, {0.01, true}, {0.1, true},
                {0.3, false},  {1, true},    {2, false},    {5, true},    {10, false},
                {20, true},    {30, false},  {50, true},    {80, true},   {95, true}};

/* The curve of each system on each dataset, loaded when first drawn. */
typedef struct {
    const Drawing *drawing;
    Curve *curves;
} Curves;

static int style_of(const Drawing *drawing, const Result *row) {
    return (int)(row->system - drawing->results->systems);
}

static bool load_part(const Curves *curves, const Result *part, Curve *curve, Error *error) {
    const Drawing *drawing = curves->drawing;
    const Results *results = drawing->results;
    int64_t dataset = results_block(results, part->experiment->dataset) - results->blocks;
    Curve *kept = &curves->curves[dataset * results->system_count + style_of(drawing, part)];
    Arena scratch = {0};
    StoredRanking stored;
    if (!kept->count && ranking_load(drawing->db, part->experiment, &scratch, &stored, error))
        *kept = curve_of(&stored.ranking, drawing->arena);
    arena_free(&scratch);
    *curve = *kept;
    return curve->count > 0;
}

static bool load_curve(const Curves *curves, const Result *row, Curve *curve, Error *error) {
    Curve *parts = NEW(curves->drawing->arena, Curve, row->part_count);
    for (int i = 0; i < row->part_count; i++)
        if (!load_part(curves, row->parts[i], &parts[i], error))
            return false;
    *curve =
        row->experiment ? parts[0] : curve_mean(parts, row->part_count, curves->drawing->arena);
    return true;
}

static void set_det_axis(Figure *figure, char axis, double lowest, double highest) {
    int first = 0, last = COUNT_OF(DET_TICS) - 1;
    while (first + 2 < last && DET_TICS[first + 1].percent <= lowest)
        first++;
    while (last - 2 > first && DET_TICS[last - 1].percent >= highest)
        last--;
    const char *tics = "";
    for (int i = first; i <= last; i++)
        if (DET_TICS[i].main || figure->layout.panels == 1)
            tics = arena_printf(figure->arena, "%s%s'%g' deviate(%g)", tics, *tics ? ", " : "",
                                DET_TICS[i].percent, DET_TICS[i].percent);
    figure_set(
        figure, "%crange [deviate(%g):deviate(%g)]", axis,
        fmin(fmax(DET_TICS[first].percent, LOG_MARGIN * lowest), DET_TICS[first + 1].percent),
        DET_TICS[last].percent);
    figure_set(figure, "%ctics (%s)", axis, tics);
}

static void set_axes(const Drawing *drawing, const Block *block, const Curve *curves) {
    double lowest_fmr = 100, highest_fnmr = 0, lowest_fnmr = 100; /* percent */
    for (int i = 0; i < block->count; i++) {
        const Result *row = &block->rows[i];
        lowest_fmr = fmin(lowest_fmr, 100 * curves[i].steps[0].fmr);
        highest_fnmr = fmax(highest_fnmr, 100 * curves[i].steps[0].fnmr);
        lowest_fnmr = fmin(lowest_fnmr, 100.0 * row->part_count / (double)row->rates.genuine);
    }
    Figure *figure = drawing->figure;
    if (drawing->plot->kind == PLOT_DET) {
        set_det_axis(figure, 'x', lowest_fmr, 50);
        set_det_axis(figure, 'y', lowest_fnmr, fmax(highest_fnmr, 5));
        figure_data(figure, "where the two rates are equal", "FMR %, FNMR %");
        fputs("0 0\n100 100\n", figure->data);
        figure_draw(figure, "using " DET_COLUMNS " with lines lw 0.6 lc rgb '#aaaaaa'");
        return;
    }
    double depth = fmin(1.05 * fmax(highest_fnmr, lowest_fnmr), 100);
    set_percent_log_axis(figure, 'x', lowest_fmr);
    figure_set(figure, "yrange [%g:%g]", 100 - depth, 100 + depth / 40);
    figure_set(figure, "ytics %g", tic_step(depth));
}

static void put_step(Figure *figure, Step step) {
    fprintf(figure->data, "%g %g\n", 100 * step.fmr, 100 * step.fnmr);
}

static void draw_curve(const Drawing *drawing, const Block *block, const Result *row, Curve curve) {
    Figure *figure = drawing->figure;
    const char *using = drawing->plot->kind == PLOT_DET ? DET_COLUMNS : "1:(100 - $2)";
    const char *subject = arena_printf(drawing->arena, "%s, %s", block->title, row->system->label);
    int style = style_of(drawing, row);
    figure_data(figure, subject, "FMR %, FNMR %");
    for (int i = 0; i < curve.count; i++) {
        if (i > 0)
            put_step(figure, (Step){curve.steps[i].fmr, curve.steps[i - 1].fnmr});
        put_step(figure, curve.steps[i]);
    }
    figure_draw(figure, "using %s with lines %s", using, line_style(style, drawing->arena));
    figure_data(figure, subject, "the markers on that curve");
    for (int i = 0; i < MARKERS_ON_CURVE; i++) {
        double along = (i + fmod(0.3 + style * GOLDEN, 1)) / MARKERS_ON_CURVE;
        double fmr = pow(curve.steps[0].fmr, 1 - along);
        put_step(figure, (Step){fmr, curve_at(curve, fmr)});
    }
    figure_draw(figure, "using %s with points %s", using, marker_style(style, drawing->arena));
}

static bool draw_panel(const Curves *all, const Block *block, Error *error) {
    const Drawing *drawing = all->drawing;
    Curve *curves = NEW(drawing->arena, Curve, block->count);
    for (int i = 0; i < block->count; i++)
        if (!load_curve(all, &block->rows[i], &curves[i], error))
            return false;
    figure_panel(drawing->figure, block->title);
    set_axes(drawing, block, curves);
    for (int i = block->count - 1; i >= 0; i--) /* the best on top */
        draw_curve(drawing, block, &block->rows[i], curves[i]);
    return true;
}

static LegendEntry legend_entry(const Drawing *drawing, const Result *row) {
    const char *label = marked_label(drawing, row->system);
    if (drawing->block_count == 1 || !row->experiment)
        label = arena_printf(drawing->arena, "%s (%sEER %s%%)", label,
                             drawing->block_count > 1 ? "mean " : "",
                             percent_text(row->rates.eer, drawing->arena));
    return (LegendEntry){label, style_of(drawing, row)};
}

bool draw_tradeoff(const Drawing *drawing, Error *error) {
    int count;
    const Result **order = drawing_order(drawing, &count);
    LegendEntry *legend = NEW(drawing->arena, LegendEntry, count);
    for (int i = 0; i < count; i++)
        legend[i] = legend_entry(drawing, order[i]);
    bool det = drawing->plot->kind == PLOT_DET;
    FigureLayout layout = {.panels = drawing->block_count,
                           .x_label = "False match rate, FMR (%)",
                           .y_label = det ? "False non-match rate, FNMR (%)"
                                          : "Genuine acceptance rate (%)",
                           .legend = legend,
                           .legend_count = count,
                           .legend_markers = true};
    if (!figure_begin(drawing->figure, layout, error))
        return false;
    if (det)
        fputs("deviate(percent) = percent <= 0 ? -8 : percent >= 100 ? 8 : invnorm(percent / "
              "100.0)\n",
              drawing->figure->script);
    const Results *results = drawing->results;
    Curves curves = {
        drawing, NEW_ZEROED(drawing->arena, Curve, results->dataset_count * results->system_count)};
    for (int i = 0; i < drawing->block_count; i++)
        if (!draw_panel(&curves, &drawing->blocks[i], error))
            return false;
    return true;
}
