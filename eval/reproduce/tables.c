#include "eval/reproduce/tables.h"

#include "core/clock.h"
#include "core/numeric.h"
#include "enhance/facet.h"
#include "eval/table/table.h"
#include "image/io.h"

static const char *const LABELS[ENTRANTS] = {
    [FACET_L2] = "L = 2",       [FACET_L3] = "L = 3",
    [FACET_L4] = "L = 4",       [FACET_L5] = "L = 5",
    [FACET_MAP] = "facet, MAP", [METHOD_A] = "willis (A)",
    [METHOD_B] = "ratha (B)",   [MRF_UNDIRECTED] = "mrf, magnitude only",
    [MRF_DIRECTED] = "mrf",     [CONTROL] = "threshold",
};

/* Table 1 of the facet paper, in percent. */
static const double PUBLISHED_DB1[] = {7.0, 5.0, 4.7, 4.3, 3.9};
static const double PUBLISHED_DB2[] = {2.4, 1.0, 2.5, 8.8, 0.8};

typedef struct {
    Role role;
    const char *name;
    const double *published; /* by entrant, or NULL */
} Column;

static void add_headings(const Study *study, Column column, Grid *grid) {
    if (column.published)
        grid_column(grid, arena_printf(grid->arena, "%s, paper", column.name), true);
    const Venue *venue = study_venue(study, column.role);
    if (!venue) {
        grid_note(grid,
                  arena_printf(grid->arena, "%s: not measured, for lack of data.", column.name));
        return;
    }
    grid_column(grid, arena_printf(grid->arena, "%s, here", column.name), true);
    grid_column(grid, "95% interval", false);
    grid_note(grid, arena_printf(grid->arena, "%s: %d fingers.", venue->title,
                                 venue->results[0]->fingers));
}

static void add_cells(const Study *study, Column column, Entrant entrant, Grid *grid) {
    if (column.published)
        GRID_CELL(grid, "%.1f", column.published[entrant]);
    const Venue *venue = study_venue(study, column.role);
    if (!venue)
        return;
    const Result *result = venue->results[entrant];
    grid_cell(grid, percent_text(result->rates.eer, grid->arena));
    grid_cell(grid, interval_text(result, grid->arena));
    if (result->failed)
        grid_note(grid, arena_printf(grid->arena,
                                     "%s: %d of the images gave no template with %s, "
                                     "and stay in the counts.",
                                     venue->title, result->failed, entrant_spec(entrant)));
}

static void tabulate_eers(const Study *study, Entrants entrants, const Column *columns, int count,
                          Grid *grid) {
    grid_note(grid, "EER in percent by FVC's rule, with intervals from a bootstrap over fingers.");
    grid_column(grid, "Method", false);
    for (int i = 0; i < count; i++)
        add_headings(study, columns[i], grid);
    for (Entrant entrant = entrants.first; entrant <= entrants.last; entrant++) {
        grid_row(grid, false);
        grid_cell(grid, LABELS[entrant]);
        for (int i = 0; i < count; i++)
            add_cells(study, columns[i], entrant, grid);
    }
}

void sizes_tabulate(const Study *study, Grid *grid) {
    const Column columns[] = {{ROLE_DB1, "DB1", PUBLISHED_DB1},
                              {ROLE_DB2, "DB2", PUBLISHED_DB2},
                              {ROLE_FVC, "FVC", NULL}};
    tabulate_eers(study, (Entrants){FACET_L2, FACET_MAP}, columns, COUNT_OF(columns), grid);
    grid_note(grid, "The paper's DB1 has 50 fingers and its DB2 21; its extractor and matcher are "
                    "not those used here.");
}

void methods_tabulate(const Study *study, Grid *grid) {
    const Column columns[] = {{ROLE_INKED, "Inked", NULL},
                              {ROLE_DB1, "DB1", NULL},
                              {ROLE_DB2, "DB2", NULL},
                              {ROLE_FVC, "FVC", NULL}};
    tabulate_eers(study, (Entrants){FACET_MAP, CONTROL}, columns, COUNT_OF(columns), grid);
    grid_note(grid, "ratha also stands for the curve-accumulation paper's ordinary directional "
                    "filtering, which it does not describe.");
}

/* Processor seconds, summed over the prints. */
typedef struct {
    FacetTimes facet;
    double rivals[ENTRANTS];
    int prints;
} Stopwatch;

static void time_print(const Print *print, const EnhancerSpec *specs, Arena *arena,
                       Stopwatch *watch) {
    Image map = image_filled(print->grey.width, print->grey.height, VALLEY, arena);
    ArenaMark mark = arena_mark(arena);
    facet_run_timed(&(Enhancement){print, specs[FACET_MAP].settings.values, NULL, arena}, map,
                    &watch->facet);
    for (Entrant rival = METHOD_A; rival <= METHOD_B; rival++) {
        arena_release(arena, mark);
        const EnhancerSpec *spec = &specs[rival];
        double start = thread_seconds();
        spec->enhancer->run(&(Enhancement){print, spec->settings.values, NULL, arena}, map);
        watch->rivals[rival] += thread_seconds() - start;
    }
    watch->prints++;
}

static bool time_dataset(const Dataset *dataset, Arena *arena, Stopwatch *watch, Error *error) {
    EnhancerSpec specs[ENTRANTS];
    for (Entrant entrant = FACET_MAP; entrant <= METHOD_B; entrant++)
        if (!enhancer_parse(entrant_spec(entrant), &specs[entrant], error))
            return false;
    for (int i = 0; i < dataset->sample_count; i++) {
        ArenaMark mark = arena_mark(arena);
        Image image;
        Print print;
        if (!image_read(dataset->samples[i].path, arena, &image, error))
            return false;
        if (print_find(image, NULL, arena, &print))
            time_print(&print, specs, arena, watch);
        arena_release(arena, mark);
    }
    return true;
}

bool times_tabulate(const Dataset *dataset, Grid *grid, Error *error) {
    Stopwatch watch = {0};
    if (!time_dataset(dataset, grid->arena, &watch, error))
        return false;
    const struct {
        const char *operation;
        double published, measured; /* seconds */
    } rows[] = {
        {"facet: candidates", 2.1, watch.facet.candidates},
        {"facet: selection", 0.2, watch.facet.selection},
        {"facet: total", 2.3, watch.facet.candidates + watch.facet.selection},
        {LABELS[METHOD_A], 2.8, watch.rivals[METHOD_A]},
        {LABELS[METHOD_B], 3.2, watch.rivals[METHOD_B]},
    };
    grid_column(grid, "Operation", false);
    grid_column(grid, "Paper, ms", true);
    grid_column(grid, "Here, ms", true);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        grid_row(grid, false);
        grid_cell(grid, rows[i].operation);
        GRID_CELL(grid, "%.0f", 1000 * rows[i].published);
        if (watch.prints)
            GRID_CELL(grid, "%.2f", 1000 * rows[i].measured / watch.prints);
    }
    grid_note(grid, arena_printf(grid->arena,
                                 "Mean processor time of one thread over %d prints of %s, without "
                                 "decoding and the mask. The paper used a Sun Ultra 1.",
                                 watch.prints, dataset->name));
    return true;
}
