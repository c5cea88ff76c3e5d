/* The table for people: a group of rows for each dataset, and notes on whatever is marked. */
#include "eval/table/table.h"

#include "core/escape.h"
#include "eval/table/records.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct {
    Grid grid;
    TableStyle style;
    const Results *results;
    bool matchers, failures, remarks; /* columns that only some tables need */
    bool several_baselines;
} Table;

/* A rate that is not zero never reads as zero. */
const char *percent_text(double rate, Arena *arena) {
    return arena_printf(arena, rate > 0 && rate < 0.00005 ? "%.1g" : "%.2f", 100 * rate);
}

const char *interval_text(const Result *result, Arena *arena) {
    if (result->state != INTERVAL_KNOWN)
        return interval_state_name(result->state);
    const char *high = percent_text(result->interval.high, arena);
    if (result->rates.eer == 0)
        return arena_printf(arena, "below %s", high);
    return arena_printf(arena, "%.2f to %s", 100 * result->interval.low, high);
}

const char *difference_interval_text(const Difference *difference, Arena *arena) {
    return arena_printf(arena, "%+.2f to %+.2f", 100 * difference->interval.low,
                        100 * difference->interval.high);
}

/* Markdown has no cell that spans columns, so there the dataset and its counts get columns. */
static bool has_titles(const Table *table) {
    return table->style.format != GRID_MARKDOWN;
}

static void add_columns(Grid *grid, const char *const *headings) {
    for (; *headings; headings++)
        grid_column(grid, *headings, true);
}
#define NUMBER_COLUMNS(grid, ...) add_columns(grid, (const char *const[]){__VA_ARGS__, NULL})

static void add_headings(Table *table) {
    Grid *grid = &table->grid;
    if (!has_titles(table))
        grid_column(grid, "Dataset", false);
    grid_column(grid, "Enhancer", false);
    if (table->matchers)
        grid_column(grid, "Matcher", false);
    if (table->style.thresholds)
        NUMBER_COLUMNS(grid, "EER at", "FMR100 at", "FMR1000 at", "ZeroFMR at", "ZeroFNMR at");
    else if (table->results->compared) {
        NUMBER_COLUMNS(grid, "EER %", "95% interval", "Difference", "95% interval", "p");
        grid_column(grid, "Verdict", false);
    } else
        NUMBER_COLUMNS(grid, "EER %", "95% interval", "FMR100 %", "FMR1000 %", "ZeroFMR %",
                       "ZeroFNMR %");
    if (table->failures)
        NUMBER_COLUMNS(grid, "Failed");
    if (!has_titles(table))
        NUMBER_COLUMNS(grid, "Genuine", "Impostor");
    if (table->remarks)
        grid_column(grid, "Remarks", false);
}

static void add_eer(Grid *grid, const Result *row) {
    grid_cell(grid, percent_text(row->rates.eer, grid->arena));
    grid_cell(grid, interval_text(row, grid->arena));
    if (row->state == INTERVAL_NO_FINGER_NAMES)
        grid_note(grid, "Scores without finger names get no interval and no verdict.");
    else if (row->state == INTERVAL_TOO_FEW_FINGERS)
        grid_note(grid, "An interval needs genuine pairs of at least three fingers.");
    else if (row->rates.eer == 0)
        grid_note(grid, "Where no error was seen, the interval is a bound on the true EER.");
}

static void add_rate(Grid *grid, double rate, bool unresolved) {
    GRID_CELL(grid, "%s%s", unresolved ? "*" : "", percent_text(rate, grid->arena));
    if (unresolved)
        grid_note(grid, "* Too few impostor pairs to resolve that FMR; the figure is ZeroFMR.");
}

static void add_rates(Grid *grid, const Result *row) {
    add_eer(grid, row);
    add_rate(grid, row->rates.fmr100.fnmr, row->fmr100_unresolved);
    add_rate(grid, row->rates.fmr1000.fnmr, row->fmr1000_unresolved);
    add_rate(grid, row->rates.zero_fmr.fnmr, false);
    add_rate(grid, row->rates.zero_fnmr.fmr, false);
}

static void add_thresholds(Grid *grid, const Rates *rates) {
    const OperatingPoint points[] = {rates->at_eer, rates->fmr100, rates->fmr1000, rates->zero_fmr,
                                     rates->zero_fnmr};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        double threshold = points[i].threshold;
        grid_cell(grid,
                  isinf(threshold) ? "above all" : arena_printf(grid->arena, "%g", threshold));
    }
}

static const char *verdict_text(const Table *table, const Result *row) {
    if (!row->paired)
        return row->baseline == row ? "baseline" : row->baseline ? "not paired" : "no baseline";
    const char *verdict = verdict_name(row->difference.verdict);
    return table->several_baselines
               ? arena_printf(table->grid.arena, "%s (%s)", verdict, row->baseline->system->matcher)
               : verdict;
}

static void add_comparison(Table *table, const Result *row) {
    Grid *grid = &table->grid;
    const Difference *difference = &row->difference;
    add_eer(grid, row);
    if (row->paired) {
        GRID_CELL(grid, "%+.2f", 100 * difference->estimate.value);
        grid_cell(grid, difference_interval_text(difference, grid->arena));
        GRID_CELL(grid, "%s%.3f", difference->corrected_p < 0.001 ? "<" : "",
                  fmax(difference->corrected_p, 0.001));
    } else
        for (int i = 0; i < 3; i++)
            grid_cell(grid, "");
    grid_cell(grid, verdict_text(table, row));
}

static const char *remark(Grid *grid, const char *so_far, const char *text, const char *note) {
    grid_note(grid, note);
    return text_listed(so_far, text, grid->arena);
}

static void add_remarks(Grid *grid, const Result *row) {
    const char *text = "";
    if (row->stale)
        text = remark(grid, text, "outdated",
                      "Outdated: made by another version of an algorithm; run it again.");
    if (row->other_pairs)
        text = remark(grid, text, "other pairs",
                      "Other pairs: imported scores that do not name the same pairs as the other "
                      "rows, so their rates are not comparable.");
    if (row->left_out)
        text = remark(grid, text, arena_printf(grid->arena, "%d left out", row->left_out),
                      "Left out: unreadable images, which are in no count.");
    grid_cell(grid, text);
}

static void add_row(Table *table, const Block *block, const Result *row) {
    Grid *grid = &table->grid;
    grid_row(grid, false);
    if (!has_titles(table))
        grid_cell(grid, block->title);
    grid_cell(grid, row->system->enhancer);
    if (table->matchers)
        grid_cell(grid, row->system->matcher);
    if (table->style.thresholds)
        add_thresholds(grid, &row->rates);
    else if (table->results->compared)
        add_comparison(table, row);
    else
        add_rates(grid, row);
    if (table->failures)
        GRID_CELL(grid, "%d", row->failed);
    if (!has_titles(table)) {
        GRID_CELL(grid, "%" PRId64, row->rates.genuine);
        GRID_CELL(grid, "%" PRId64, row->rates.impostor);
    }
    if (table->remarks)
        add_remarks(grid, row);
}

static const char *title_with_counts(const Block *block, Arena *arena) {
    const Result *row = block->rows;
    while (row < block->rows + block->count && row->other_pairs)
        row++;
    if (row == block->rows + block->count)
        return block->title;
    const Experiment *experiment = row->experiment;
    bool sampled = experiment && experiment->impostors_possible > experiment->impostor;
    return arena_printf(arena, "%s: %s%" PRId64 " genuine and %" PRId64 " %simpostor pairs",
                        block->title,
                        row->fingers ? arena_printf(arena, "%d fingers, ", row->fingers) : "",
                        row->rates.genuine, row->rates.impostor, sampled ? "sampled " : "");
}

static void add_block(Table *table, const Block *block) {
    if (has_titles(table))
        grid_title(&table->grid, title_with_counts(block, table->grid.arena));
    for (int i = 0; i < block->count; i++)
        add_row(table, block, &block->rows[i]);
    if (block == table->results->means)
        grid_note(&table->grid, "The mean's interval takes the datasets to be independent; it "
                                "cannot see volunteers that they share.");
}

/* Finds the optional columns, and gives a baseline if any row has one. Only LaTeX, which must fit a
 * page, drops a column that says the same in every row. */
static const System *survey(Table *table, const Block *first, const Block *end) {
    const System *baseline = NULL;
    table->matchers = table->failures = table->style.format != GRID_LATEX;
    for (const Block *block = first; block < end; block++)
        for (const Result *row = block->rows; row < block->rows + block->count; row++) {
            table->matchers |= strcmp(row->system->matcher, first->rows->system->matcher) != 0;
            table->failures |= row->failed > 0;
            table->remarks |= row->stale || row->other_pairs || row->left_out;
            if (!row->baseline)
                continue;
            table->several_baselines |= baseline && baseline != row->baseline->system;
            baseline = row->baseline->system;
        }
    return baseline;
}

static void add_definitions(Table *table, const System *baseline) {
    Grid *grid = &table->grid;
    if (table->style.thresholds) {
        grid_note(grid, "A pair is accepted when its score is at least the threshold.");
        return;
    }
    grid_note(grid, "EER by FVC's rule; intervals by a bootstrap over fingers. Lower is better.");
    if (baseline && table->results->compared)
        grid_note(grid,
                  arena_printf(grid->arena,
                               "Difference: EER less that of %s, in points, on the same "
                               "fingers. p and the verdict are corrected for the number of "
                               "comparisons (Holm); its interval is not. Unresolved does "
                               "not mean equal.",
                               table->several_baselines ? baseline->enhancer : baseline->label));
}

Grid table_grid(const Results *results, TableStyle style, Arena *arena) {
    Table table = {.grid = {.arena = arena}, .style = style, .results = results};
    bool records = style.format == GRID_CSV || style.format == GRID_JSON;
    bool means = style.rows != DATASET_ROWS && (records || !style.thresholds) && results->means;
    const Block *first = means && style.rows == MEAN_ROWS ? results->means : results->blocks;
    const Block *end = results->blocks + results->dataset_count + means;
    if (!records) {
        add_definitions(&table, survey(&table, first, end));
        add_headings(&table);
        if (!table.matchers)
            grid_note(&table.grid,
                      arena_printf(arena, "Matcher: %s.", first->rows->system->matcher));
    }
    for (const Block *block = first; block < end; block++)
        if (records)
            records_add(&table.grid, block, results->compared);
        else
            add_block(&table, block);
    for (int i = 0; i < results->note_count; i++)
        grid_note(&table.grid, results->notes[i]);
    return table.grid;
}

void table_write(const Results *results, TableStyle style, Arena *arena, FILE *stream) {
    Grid grid = table_grid(results, style, arena);
    grid_write(&grid, style.format, stream);
}
