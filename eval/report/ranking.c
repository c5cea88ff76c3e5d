/* The answer in words, and the tables and curves behind it. */
#include "eval/plot/plot.h"
#include "eval/report/sections.h"
#include "eval/table/table.h"

/* What the results would be with this block alone. Systems keep their looks in plots. */
static Results results_of(const Page *page, Block *block) {
    Results alone = *page->results;
    alone.blocks = block;
    alone.block_count = alone.dataset_count = 1;
    alone.means = NULL;
    alone.note_count = 0;
    return alone;
}

static bool try_plot(Page *page, const Results *results, Plot plot, const char *caption,
                     Error *error) {
    Bytes picture;
    if (!plot_render(page->db, results, &plot, PLOT_SVG, page->arena, &picture, error))
        return false;
    page_figure(page, "image/svg+xml", picture, caption);
    return true;
}

/* Says once why plots cannot be drawn, and goes on without them. */
static void write_plot(Page *page, const Results *results, PlotKind kind, const char *caption) {
    Error error;
    if (page->gaps.plots ||
        try_plot(page, results, (Plot){.kind = kind, .means_only = true}, caption, &error))
        return;
    page->gaps.plots = arena_printf(page->lasting, "Plots are left out: %s", error.message);
    page_text(page, "p class=warning", page->gaps.plots);
}

static void write_best(Page *page, const Block *block) {
    const Result *best = &block->rows[0];
    Arena *arena = page->arena;
    const char *interval =
        best->state == INTERVAL_KNOWN
            ? arena_printf(arena, " (95%% interval %s)", interval_text(best, arena))
            : "";
    const char *where = best->experiment
                            ? arena_printf(arena, "on %s", block->title)
                            : arena_printf(arena, "over %d datasets", best->part_count);
    const char *claim = block->count == 1                            ? "has this"
                        : block->rows[1].rates.eer > best->rates.eer ? "has the lowest"
                                                                     : "shares the lowest";
    PAGE_TEXT(page, "p", "%s %s %sEER %s: %s%%%s.", best->system->label, claim,
              best->experiment ? "" : "mean ", where, percent_text(best->rates.eer, arena),
              interval);
}

/* The systems with a verdict against a baseline; with no `verdict`, those that could get none. */
static void write_verdict(Page *page, const Block *block, const Result *baseline,
                          const Verdict *verdict, const char *words) {
    const char *names = NULL;
    for (const Result *row = block->rows; row < block->rows + block->count; row++)
        if (row != baseline && row->baseline == baseline &&
            (verdict ? row->paired && row->difference.verdict == *verdict : !row->paired))
            names = names ? arena_printf(page->arena, "%s; %s", names, row->system->label)
                          : row->system->label;
    if (names)
        PAGE_TEXT(page, "p", "%s %s: %s.", words, baseline->system->label, names);
}

static void write_answer(Page *page, const Block *block) {
    page_markup(page, "<div class=answer>\n");
    write_best(page, block);
    for (const Result *row = block->rows; row < block->rows + block->count; row++) {
        if (row->baseline != row)
            continue;
        write_verdict(page, block, row, &(Verdict){VERDICT_BETTER}, "Better, beyond noise, than");
        write_verdict(page, block, row, &(Verdict){VERDICT_WORSE}, "Worse, beyond noise, than");
        write_verdict(page, block, row, &(Verdict){VERDICT_UNRESOLVED},
                      "These fingers cannot resolve the difference from");
        write_verdict(page, block, row, NULL, "No paired test is possible against");
    }
    page_markup(page, "</div>\n");
}

static void write_table(Page *page, const Results *results, TableStyle style) {
    style.format = GRID_HTML;
    Grid grid = table_grid(results, style, page->arena);
    page_grid(page, &grid);
}

/* A table with verdicts has no room for the other rates. */
static void write_rates(Page *page, const Results *results, TableRows rows) {
    Results plain = *results;
    plain.compared = false;
    plain.note_count = 0;
    if (results->compared)
        write_table(page, &plain, (TableStyle){.rows = rows});
}

bool section_ranking(Page *page, Error *error) {
    (void)error;
    write_answer(page, page_headline(page));
    write_table(page, page->results, (TableStyle){.rows = MEAN_ROWS});
    page_markup(page, "<div class=plots>\n");
    write_plot(page, page->results, PLOT_EER, "Equal error rates with their 95% intervals.");
    Error no_sweep;
    try_plot(page, page->results, (Plot){.kind = PLOT_SWEEP, .means_only = true},
             "EER against the parameter that was varied.", &no_sweep);
    page_markup(page, "</div>\n");
    return true;
}

static void write_curves(Page *page, const Results *results) {
    write_plot(page, results, PLOT_ROC, "ROC: higher is better.");
    write_plot(page, results, PLOT_DET, "DET: lower is better.");
}

bool section_curves(Page *page, Error *error) {
    (void)error;
    if (page->gaps.plots)
        page_text(page, "p class=warning", page->gaps.plots);
    page_markup(page, "<div class=plots>\n");
    write_curves(page, page->results);
    page_markup(page, "</div>\n");
    write_rates(page, page->results, MEAN_ROWS);
    return true;
}

/* With one dataset, its verdicts, rates and curves are those of the earlier sections. */
static bool write_dataset(Page *page, const Block *block, Error *error) {
    (void)error;
    Block shown = *block;
    Results alone = results_of(page, &shown);
    bool several = page->results->dataset_count > 1;
    if (several) {
        write_table(page, &alone, (TableStyle){0});
        write_rates(page, &alone, ALL_ROWS);
    }
    write_table(page, &alone, (TableStyle){.thresholds = true});
    page_markup(page, "<div class=plots>\n");
    if (several)
        write_curves(page, &alone);
    shown.count = 1;
    const char *best = block->rows[0].system->label;
    write_plot(page, &alone, PLOT_SCORES,
               arena_printf(page->arena, "Genuine and impostor scores of %s.", best));
    write_plot(page, &alone, PLOT_RATES,
               arena_printf(page->arena, "Errors of %s against the threshold.", best));
    page_markup(page, "</div>\n");
    return true;
}

/* A row for each dataset and a column for each system. */
static void write_overview(Page *page) {
    const Results *results = page->results;
    Grid grid = {.arena = page->arena};
    grid_column(&grid, "EER %", false);
    for (int i = 0; i < results->system_count; i++)
        grid_column(&grid, results->systems[i].label, true);
    for (const Block *block = results->blocks; block < results->blocks + results->block_count;
         block++) {
        grid_row(&grid, block == results->means);
        grid_cell(&grid, block->title);
        for (int i = 0; i < results->system_count; i++) {
            const Result *row =
                block_find(block, results->systems[i].enhancer, results->systems[i].matcher);
            grid_cell(&grid, row ? percent_text(row->rates.eer, page->arena) : "");
        }
    }
    page_grid(page, &grid);
}

bool section_datasets(Page *page, Error *error) {
    bool several = page->results->dataset_count > 1;
    if (several)
        write_overview(page);
    return page_each_dataset(page, write_dataset, !several, error);
}
