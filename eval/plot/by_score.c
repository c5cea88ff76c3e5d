/* The plots with the score along their axis. Scores of different systems do not share a scale, so
 * each experiment has its own panel. Shares are on a logarithmic axis, as errors lie in the tails.
 */
#include "core/numeric.h"
#include "eval/plot/kinds.h"
#include "eval/stats/stored.h"
#include "match/matcher.h"

enum { GENUINE_STYLE = 0, IMPOSTOR_STYLE = 1, THRESHOLD_STYLE = 3 };
enum { MOST_BINS = 50, MOST_COLUMNS_OF_SYSTEMS = 12 };

/* A point of a rate is drawn if it is this share further from the last one drawn. */
static const double VISIBLE_CHANGE = 0.02;

/* Far below any axis, for a share of zero. */
#define OR_FLOOR(column) "($" column " > 0 ? $" column " : 1e-12)"

typedef struct {
    double start, width;
    int count;
} Bins;

static bool all_whole(const Ranking *ranking) {
    for (int64_t i = 0; i < ranking->count; i++)
        if (ranking->trials[i].score != floor(ranking->trials[i].score))
            return false;
    return true;
}

/* The score of a failed image is only a marker, and would squeeze the others into a corner. */
static double lowest_score(const Ranking *ranking, const Result *row) {
    int64_t last = ranking->count - 1;
    while (row->failed && last > 0 && ranking->trials[last].score == FAILED_SCORE)
        last--;
    return ranking->trials[last].score;
}

/* Whole scores get bins of whole width, or some bins would catch more values than others. */
static Bins bins_for(const Ranking *ranking, const Result *row) {
    double low = lowest_score(ranking, row), high = ranking->trials[0].score;
    double width = high / MOST_BINS - low / MOST_BINS;
    if (width > 0 && !all_whole(ranking))
        return (Bins){low, width, MOST_BINS};
    width = fmax(floor(width) + 1, 1e-9 * fabs(low));
    return (Bins){low - 0.5, width, (int)fmin(high / width - low / width + 1, MOST_BINS)};
}

static void draw_distributions(Figure *figure, const char *subject, const Ranking *ranking,
                               Bins bins) {
    int64_t tally[MOST_BINS][2] = {0};
    for (int64_t i = 0; i < ranking->count; i++) {
        double bin = (ranking->trials[i].score - bins.start) / bins.width;
        tally[(int)fmin(fmax(bin, 0), bins.count - 1)][trial_genuine(ranking->trials[i])]++;
    }
    figure_data(figure, subject, "score at each edge of a bin, % of genuine, % of impostor pairs");
    for (int i = 0; i < bins.count; i++)
        for (int edge = i; edge <= i + 1; edge++)
            fprintf(figure->data, "%.10g %g %g\n", bins.start + edge * bins.width,
                    100 * (double)tally[i][true] / (double)ranking->genuine,
                    100 * (double)tally[i][false] / (double)ranking->impostor);
    figure_draw(figure, "using 1:" OR_FLOOR("3") " with filledcurves x1 fc rgb '#f8e2d1'");
}

static void put_rates(Figure *figure, double threshold, OperatingPoint point) {
    fprintf(figure->data, "%.10g %g %g\n", threshold, 100 * point.fnmr, 100 * point.fmr);
}

/* Between two scores the rates are those of the higher one. */
static void put_staircase(Figure *figure, const char *subject, const Ranking *ranking) {
    figure_data(figure, subject, "threshold, FNMR %, FMR %");
    OperatingPoint point = point_above_all(ranking), drawn = point;
    for (OperatingPoint before = point; point_lower(ranking, &point); before = point)
        if (point.fmr > drawn.fmr * (1 + VISIBLE_CHANGE) ||
            point.fnmr < drawn.fnmr * (1 - VISIBLE_CHANGE) || point.fmr == 1) {
            put_rates(figure, point.threshold, before);
            put_rates(figure, point.threshold, point);
            drawn = point;
        }
}

static void set_axes(Figure *figure, const Rates *rates, Bins bins) {
    double margin = 0.02 * bins.count * bins.width, end = bins.start + bins.count * bins.width;
    figure_set(figure, "xrange [%.12g:%.12g]", bins.start - margin, end + margin);
    figure_set(figure, "xtics %g", tic_step(1.2 * (end - bins.start)));
    set_percent_log_axis(figure, 'y', 100 / fmax((double)rates->genuine, (double)rates->impostor));
    double threshold = rates->at_eer.threshold;
    if (threshold >= bins.start && threshold <= end)
        figure_set(figure, "arrow from %.12g, graph 0 to %.12g, graph 1 nohead %s front", threshold,
                   threshold, line_style(THRESHOLD_STYLE, figure->arena));
}

static void draw_panel(const Drawing *drawing, const Block *block, const Result *row,
                       const Ranking *ranking) {
    Figure *figure = drawing->figure;
    const char *subject =
        arena_printf(drawing->arena, "%s: %s", block->title, marked_label(drawing, row->system));
    if (row->failed)
        subject = arena_printf(drawing->arena, "%s (%d failed)", subject, row->failed);
    Bins bins = bins_for(ranking, row);
    figure_panel(figure, subject);
    set_axes(figure, &row->rates, bins);
    if (drawing->plot->kind == PLOT_SCORES)
        draw_distributions(figure, subject, ranking, bins);
    else
        put_staircase(figure, subject, ranking);
    figure_draw(figure, "using 1:" OR_FLOOR("3") " with lines %s",
                line_style(IMPOSTOR_STYLE, drawing->arena));
    figure_draw(figure, "using 1:" OR_FLOOR("2") " with lines %s",
                line_style(GENUINE_STYLE, drawing->arena));
}

static bool draw_block(const Drawing *drawing, const Block *block, const Result *const *order,
                       int count, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const Result *row =
            block_find(block, order[i]->system->enhancer, order[i]->system->matcher);
        if (!row)
            continue;
        Arena scratch = {0};
        StoredRanking stored;
        ok = ranking_load(drawing->db, row->experiment, &scratch, &stored, error);
        if (ok)
            draw_panel(drawing, block, row, &stored.ranking);
        arena_free(&scratch);
    }
    return ok;
}

bool draw_by_score(const Drawing *drawing, Error *error) {
    const Results *results = drawing->results;
    bool scores = drawing->plot->kind == PLOT_SCORES;
    const LegendEntry *legend =
        arena_copy(drawing->arena,
                   (LegendEntry[]){{scores ? "Genuine" : "FNMR", GENUINE_STYLE},
                                   {scores ? "Impostor" : "FMR", IMPOSTOR_STYLE},
                                   {"At the EER", THRESHOLD_STYLE}},
                   3 * sizeof(LegendEntry));
    FigureLayout layout = {.x_label = scores ? "Score" : "Threshold",
                           .y_label = scores ? "Share of pairs (%)" : "Error rate (%)",
                           .legend = legend,
                           .legend_count = 3};
    for (int i = 0; i < results->dataset_count; i++)
        layout.panels += results->blocks[i].count;
    int count;
    const Result **order = drawing_order(drawing, &count);
    if (results->dataset_count > 1 && layout.panels == results->dataset_count * count &&
        count > 1 && count <= MOST_COLUMNS_OF_SYSTEMS)
        layout.columns = count;
    bool ok = figure_begin(drawing->figure, layout, error);
    for (int i = 0; ok && i < results->dataset_count; i++)
        ok = draw_block(drawing, &results->blocks[i], order, count, error);
    return ok;
}
