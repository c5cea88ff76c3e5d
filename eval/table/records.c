#include "eval/table/records.h"

#include "eval/exchange/score_text.h"

#include <inttypes.h>
#include <math.h>

/* The first row declares the columns, so that a heading stands beside its value. */
static void put(Grid *grid, const char *heading, bool numeric, const char *text) {
    if (grid->row_count == 1)
        grid_column(grid, heading, numeric);
    grid_cell(grid, text);
}

static void put_count(Grid *grid, const char *heading, int64_t count) {
    put(grid, heading, true, arena_printf(grid->arena, "%" PRId64, count));
}

static void put_percent(Grid *grid, const char *heading, bool known, double rate) {
    put(grid, heading, true, known ? arena_printf(grid->arena, "%.3f", 100 * rate) : "");
}

static void put_probability(Grid *grid, const char *heading, bool known, double p) {
    put(grid, heading, true, known ? arena_printf(grid->arena, "%.6f", p) : "");
}

static void put_threshold(Grid *grid, const char *heading, OperatingPoint point) {
    char *text = NEW(grid->arena, char, SCORE_TEXT_BYTES);
    put(grid, heading, true, isfinite(point.threshold) ? score_text(point.threshold, text) : "");
}

static void put_rates(Grid *grid, const Result *row) {
    const Rates *rates = &row->rates;
    put_count(grid, "genuine", rates->genuine);
    put_count(grid, "impostor", rates->impostor);
    put_count(grid, "failed", row->failed);
    put_percent(grid, "eer_percent", true, rates->eer);
    put_percent(grid, "ci_low_percent", row->state == INTERVAL_KNOWN, row->interval.low);
    put_percent(grid, "ci_high_percent", row->state == INTERVAL_KNOWN, row->interval.high);
    put_percent(grid, "fmr100_percent", true, rates->fmr100.fnmr);
    put_percent(grid, "fmr1000_percent", true, rates->fmr1000.fnmr);
    put_percent(grid, "zero_fmr_percent", true, rates->zero_fmr.fnmr);
    put_percent(grid, "zero_fnmr_percent", true, rates->zero_fnmr.fmr);
    put_percent(grid, "eer_fmr_percent", true, rates->at_eer.fmr);
    put_percent(grid, "eer_fnmr_percent", true, rates->at_eer.fnmr);
    put_threshold(grid, "eer_threshold", rates->at_eer);
    put_threshold(grid, "fmr100_threshold", rates->fmr100);
    put_threshold(grid, "fmr1000_threshold", rates->fmr1000);
    put_threshold(grid, "zero_fmr_threshold", rates->zero_fmr);
    put_threshold(grid, "zero_fnmr_threshold", rates->zero_fnmr);
}

static void put_marks(Grid *grid, const Block *block, const Result *row) {
    put_count(grid, "datasets", row->part_count);
    put_count(grid, "fingers", row->fingers);
    put_count(grid, "left_out", row->left_out);
    put(grid, "interval", false, interval_state_name(row->state));
    put_count(grid, "no_errors", row->rates.eer == 0);
    put_count(grid, "fmr100_too_few", row->fmr100_unresolved);
    put_count(grid, "fmr1000_too_few", row->fmr1000_unresolved);
    put_count(grid, "other_pairs", row->other_pairs);
    put_count(grid, "outdated", row->stale);
    put_count(grid, "synthetic", block->synthetic);
}

static void put_comparison(Grid *grid, const Result *row) {
    const Difference *difference = &row->difference;
    put(grid, "baseline", false, row->baseline ? row->baseline->system->label : "");
    put_percent(grid, "difference_percent", row->paired, difference->estimate.value);
    put_percent(grid, "difference_low_percent", row->paired, difference->interval.low);
    put_percent(grid, "difference_high_percent", row->paired, difference->interval.high);
    put_probability(grid, "p", row->paired, difference->p);
    put_probability(grid, "p_holm", row->paired, difference->corrected_p);
    put(grid, "verdict", false, row->paired ? verdict_name(difference->verdict) : "");
}

void records_add(Grid *grid, const Block *block, bool compared) {
    for (const Result *row = block->rows; row < block->rows + block->count; row++) {
        grid_row(grid, false);
        put(grid, "dataset", false, block->dataset);
        put(grid, "enhancer", false, row->system->enhancer);
        put(grid, "matcher", false, row->system->matcher);
        put_rates(grid, row);
        put_marks(grid, block, row);
        if (compared)
            put_comparison(grid, row);
    }
}
