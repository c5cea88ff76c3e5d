/* What the database recorded beside the scores: times, failures and settings. */
#include "core/numeric.h"
#include "eval/report/sections.h"
#include "eval/stats/labels.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 10 }; /* images that are named for one experiment */

/* The experiments of all datasets, in the order of the tables. */
static int list_experiments(const Page *page, const Experiment ***experiments) {
    int count = 0;
    *experiments = NULL;
    for (int i = 0; i < page->results->dataset_count; i++)
        for (int row = 0; row < page->results->blocks[i].count; row++)
            *APPEND(page->arena, *experiments, count) =
                page->results->blocks[i].rows[row].experiment;
    return count;
}

static Grid grid_with(const Page *page, const char *const *headings, int text_columns) {
    Grid grid = {.arena = page->arena};
    for (int i = 0; headings[i]; i++)
        grid_column(&grid, headings[i], i >= text_columns);
    return grid;
}

#define GRID_WITH(page, text_columns, ...)                                                         \
    grid_with(page, (const char *const[]){__VA_ARGS__, NULL}, text_columns)

static void add_times(Grid *grid, const Result *row) {
    Times sum = {0};
    int timed = 0;
    for (int i = 0; i < row->part_count; i++) {
        const Experiment *part = row->parts[i]->experiment;
        timed += part->origin != ORIGIN_IMPORTED;
        sum = (Times){sum.shared + part->times.shared, sum.enhance + part->times.enhance,
                      sum.extract + part->times.extract, sum.compare + part->times.compare};
    }
    if (timed == 0)
        return;
    bool elsewhere = row->parts[0]->experiment->origin == ORIGIN_FOLDER;
    grid_row(grid, false);
    grid_cell(grid, row->system->label);
    GRID_CELL(grid, "%.2f", 1e3 * sum.shared / timed);
    grid_cell(grid, elsewhere ? "done elsewhere"
                              : arena_printf(grid->arena, "%.2f", 1e3 * sum.enhance / timed));
    GRID_CELL(grid, "%.2f", 1e3 * sum.extract / timed);
    GRID_CELL(grid, "%.1f", 1e6 * sum.compare / timed);
}

bool section_times(Page *page, Error *error) {
    (void)error;
    const Block *block = page_headline(page);
    Grid grid = GRID_WITH(page, 1, "System", "Read, scale and mask (ms)", "Enhance (ms)",
                          "Extract (ms)", "Compare (µs)");
    for (int i = 0; i < block->count; i++)
        add_times(&grid, &block->rows[i]);
    grid_note(&grid, arena_printf(page->arena,
                                  "%s. Processor time for one image, or one pair, during the run.",
                                  block->title));
    if (grid.row_count > 0)
        page_grid(page, &grid);
    else
        page_text(page, "p", "Imported scores come without times.");
    return true;
}

static void add_failure(Grid *grid, const char *dataset, const char *enhancer, const char *image,
                        const char *cause) {
    grid_row(grid, false);
    grid_cell(grid, dataset);
    grid_cell(grid, enhancer);
    grid_cell(grid, image);
    grid_cell(grid, cause);
}

static void add_unlisted(Grid *grid, const char *dataset, const char *enhancer, int count) {
    if (count > MOST_LISTED)
        add_failure(grid, dataset, enhancer,
                    arena_printf(grid->arena, "%d more", count - MOST_LISTED), "");
}

static bool add_failed(Page *page, const Result *row, Grid *grid, Error *error) {
    const Experiment *experiment = row->experiment;
    StoredImage *images;
    if (experiment->failed == 0)
        return true;
    if (!db_images(page->db, experiment, page->arena, &images, error))
        return false;
    for (int i = 0, listed = 0; i < experiment->images; i++)
        if (images[i].failure && listed++ < MOST_LISTED)
            add_failure(grid, experiment->dataset, experiment->enhancer, images[i].name,
                        images[i].failure);
    add_unlisted(grid, experiment->dataset, experiment->enhancer, experiment->failed);
    return true;
}

static bool add_left_out(Page *page, const Experiment *experiment, Grid *grid, Error *error) {
    LeftOut *files;
    if (!db_left_out(page->db, experiment, page->arena, &files, error))
        return false;
    for (int i = 0; i < min_int(experiment->left_out, MOST_LISTED); i++)
        add_failure(grid, experiment->dataset, "all", files[i].name,
                    arena_printf(page->arena, "left out of the counts: %s", files[i].cause));
    add_unlisted(grid, experiment->dataset, "all", experiment->left_out);
    return true;
}

static bool add_failures(Page *page, const Block *block, Grid *grid, Error *error) {
    const Result *best = block_best_run(block);
    if (best && !add_left_out(page, best->experiment, grid, error))
        return false;
    for (int i = 0; i < block->count; i++)
        if (is_first_of_enhancer(block, i) && !add_failed(page, &block->rows[i], grid, error))
            return false;
    return true;
}

static bool write_label_check(Page *page, Error *error) {
    const char **findings;
    int count;
    if (!labels_check(page->db, page->results, page->arena, &findings, &count, error))
        return false;
    for (int i = 0; i < count; i++)
        page_text(page, "p class=warning", findings[i]);
    if (count == 0)
        page_text(page, "p",
                  "The label check found no identical images, and no impostor pair that "
                  "scores like a genuine one.");
    return true;
}

bool section_failures(Page *page, Error *error) {
    Grid grid = GRID_WITH(page, 4, "Dataset", "Enhancer", "Image", "Cause");
    for (int i = 0; i < page->results->dataset_count; i++)
        if (!add_failures(page, &page->results->blocks[i], &grid, error))
            return false;
    grid_note(&grid, "An image that a method fails on scores lowest against everything, and stays "
                     "in the counts. The database's view 'images' has them all.");
    if (grid.row_count > 0)
        page_grid(page, &grid);
    else
        page_text(page, "p", "No failure is recorded.");
    return write_label_check(page, error);
}

static const char *scale_text(const Experiment *experiment, Arena *arena) {
    if (experiment->origin == ORIGIN_IMPORTED)
        return "";
    if (experiment->scale == 0)
        return "differs by image";
    return arena_printf(arena, "%.3g (%s)", experiment->scale, experiment->scale_origin);
}

static void add_dataset(Grid *grid, const Block *block) {
    const Result *run = block_best_run(block);
    const Experiment *experiment = (run ? run : &block->rows[0])->experiment;
    grid_row(grid, false);
    grid_cell(grid, block->title);
    grid_cell(grid, experiment->source);
    grid_cell(grid, experiment->protocol);
    grid_cell(grid, scale_text(experiment, grid->arena));
    GRID_CELL(grid, "%.0d", experiment->images); /* 0, for unknown, stays blank */
    GRID_CELL(grid, "%.0d", experiment->fingers);
    GRID_CELL(grid, "%" PRId64, experiment->genuine);
    if (experiment->impostors_possible > experiment->impostor)
        GRID_CELL(grid, "%" PRId64 " of %" PRId64, experiment->impostor,
                  experiment->impostors_possible);
    else
        GRID_CELL(grid, "%" PRId64, experiment->impostor);
}

static bool same_method(const Experiment *a, const Experiment *b) {
    return strcmp(a->enhancer, b->enhancer) == 0 && strcmp(a->resolved, b->resolved) == 0 &&
           strcmp(a->matcher, b->matcher) == 0 && a->enhancer_version == b->enhancer_version &&
           a->matcher_version == b->matcher_version;
}

static bool same_command(const Experiment *a, const Experiment *b) {
    return strcmp(a->command, b->command) == 0 && strcmp(a->build, b->build) == 0;
}

static bool is_new(const Experiment *const *experiments, int index,
                   bool (*same)(const Experiment *, const Experiment *)) {
    for (int i = 0; i < index; i++)
        if (same(experiments[i], experiments[index]))
            return false;
    return true;
}

static void add_method(Grid *grid, const Experiment *experiment) {
    static const char *const origins[] = {[ORIGIN_BUILT_IN] = "built in",
                                          [ORIGIN_FOLDER] = "folder",
                                          [ORIGIN_COMMAND] = "command",
                                          [ORIGIN_IMPORTED] = "imported scores"};
    grid_row(grid, false);
    grid_cell(grid, experiment->enhancer);
    grid_cell(grid, origins[experiment->origin]);
    grid_cell(grid, experiment->resolved);
    grid_cell(grid, experiment->matcher);
    if (experiment->origin != ORIGIN_IMPORTED)
        GRID_CELL(grid, "%d, %d, %d, %d", experiment->print_version, experiment->enhancer_version,
                  experiment->extractor_version, experiment->matcher_version);
}

static int earlier_first(const void *a, const void *b) {
    int64_t first = (*(const Experiment *const *)a)->recency;
    int64_t second = (*(const Experiment *const *)b)->recency;
    return (first > second) - (first < second);
}

static void write_commands(Page *page, const Experiment **experiments, int count) {
    page_text(page, "h3", "To repeat this");
    for (int i = 0; i < count; i++)
        if (is_new(experiments, i, same_command)) {
            page_text(page, "pre", experiments[i]->command);
            PAGE_TEXT(page, "p class=note", "%s UTC, with ridgebench %s",
                      experiments[i]->finished_at, experiments[i]->build);
        }
    page_text(page, "pre", page->report->command);
}

bool section_settings(Page *page, Error *error) {
    (void)error;
    Grid datasets = GRID_WITH(page, 4, "Dataset", "Source", "Pairs", "Scale", "Images", "Fingers",
                              "Genuine", "Impostor");
    for (int i = 0; i < page->results->dataset_count; i++)
        add_dataset(&datasets, &page->results->blocks[i]);
    page_grid(page, &datasets);

    const Experiment **experiments;
    int count = list_experiments(page, &experiments);
    if (count > 1)
        qsort(experiments, (size_t)count, sizeof(const Experiment *), earlier_first);
    Grid methods = GRID_WITH(page, 5, "Enhancer", "From", "In full", "Matcher", "Versions");
    for (int i = 0; i < count; i++)
        if (is_new(experiments, i, same_method))
            add_method(&methods, experiments[i]);
    grid_note(&methods, "The versions are those of the mask, enhancer, extractor and matcher.");
    page_grid(page, &methods);
    write_commands(page, experiments, count);
    return true;
}
