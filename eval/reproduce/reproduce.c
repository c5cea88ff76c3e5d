#include "eval/reproduce/reproduce.h"

#include "core/numeric.h"
#include "eval/plot/plot.h"
#include "eval/reproduce/claims.h"
#include "eval/reproduce/panels.h"
#include "eval/reproduce/tables.h"
#include "eval/table/table.h"

typedef enum { DATA, TABLE1, TABLE2, METHODS, EVIDENCE, PANELS, VERDICTS, SECTIONS } Section;

static const char *const TITLES[SECTIONS] = {
    [DATA] = "The data, and how it differs from the papers'",
    [TABLE1] = "Table 1 of the facet paper: one candidate, and the MAP choice of four",
    [TABLE2] = "Table 2 of the facet paper: execution times",
    [METHODS] = "The error rates that the papers do not give",
    [EVIDENCE] = "Paired differences",
    [PANELS] = "Picture panels, in panels/",
    [VERDICTS] = "Verdicts on the papers' claims",
};

typedef struct {
    const Study *study;
    const char *folder;
    Arena *arena;
    Grid grids[SECTIONS];
    bool has_figure7;
} Report;

static const char *path_of(const Report *report, const char *name) {
    return arena_printf(report->arena, "%s/%s", report->folder, name);
}

static bool write_grid(const Report *report, const Grid *grid, GridFormat format, const char *name,
                       Error *error) {
    Output output;
    if (!output_open(path_of(report, name), report->arena, &output, error))
        return false;
    grid_write(grid, format, output.stream);
    return output_commit(&output, error);
}

/* Every set's rows, in the columns of `table`. */
static bool write_rates(const Report *report, Entrants entrants, const char *name, Error *error) {
    Results results;
    if (!study_results(report->study, entrants, ROLE_ANY, report->arena, &results, error))
        return false;
    Grid grid = table_grid(&results, (TableStyle){.format = GRID_CSV}, report->arena);
    return write_grid(report, &grid, GRID_CSV, name, error);
}

static bool draw_figure7(const Report *report, Error *error) {
    if (!study_venue(report->study, ROLE_DB1))
        return FAIL(error, "DB1 is missing.");
    const Plot plot = {.kind = PLOT_ROC, .title = "facet, willis (A) and ratha (B) on DB1"};
    Results results;
    return study_results(report->study, (Entrants){FACET_MAP, METHOD_B}, ROLE_DB1, report->arena,
                         &results, error) &&
           plot_write(report->study->db, &results, &plot, path_of(report, "figure7.png"), false,
                      report->arena, error);
}

static void add_figure7(Report *report) {
    Error why;
    report->has_figure7 = draw_figure7(report, &why);
    grid_note(&report->grids[METHODS],
              report->has_figure7
                  ? "figure7.png is the facet paper's Figure 7: the ROC of facet, A and B on DB1."
                  : arena_printf(report->arena, "Figure 7 was not drawn: %s", why.message));
}

static void write_sections(const Report *report, GridFormat format, FILE *stream) {
    for (Section section = 0; section < SECTIONS; section++) {
        fprintf(stream, "%s%s%s\n\n", section ? "\n" : "", format == GRID_MARKDOWN ? "## " : "",
                TITLES[section]);
        grid_write(&report->grids[section], format, stream);
        if (section == METHODS && format == GRID_MARKDOWN && report->has_figure7)
            fputs("\n![Figure 7](figure7.png)\n", stream);
    }
}

static bool write_document(const Report *report, Error *error) {
    Output output;
    if (!output_open(path_of(report, "reproduction.md"), report->arena, &output, error))
        return false;
    fputs("# The two papers, reproduced\n\nWritten by `ridgebench reproduce`.\n\n", output.stream);
    write_sections(report, GRID_MARKDOWN, output.stream);
    return output_commit(&output, error);
}

static bool write_files(const Report *report, Error *error) {
    const struct {
        Section section;
        GridFormat format;
        const char *name;
    } files[] = {{TABLE1, GRID_TEXT, "table1.txt"},
                 {TABLE1, GRID_MARKDOWN, "table1.md"},
                 {TABLE2, GRID_CSV, "table2.csv"},
                 {VERDICTS, GRID_CSV, "verdicts.csv"}};
    for (int i = 0; i < COUNT_OF(files); i++)
        if (!write_grid(report, &report->grids[files[i].section], files[i].format, files[i].name,
                        error))
            return false;
    return write_rates(report, (Entrants){FACET_L2, FACET_MAP}, "table1.csv", error) &&
           write_rates(report, (Entrants){FACET_MAP, CONTROL}, "methods.csv", error) &&
           write_document(report, error);
}

bool reproduction_write(const Study *study, const char *folder, FILE *stream, Arena *arena,
                        Error *error) {
    Report report = {.study = study, .folder = folder, .arena = arena};
    Grid *grids = report.grids;
    for (Section section = 0; section < SECTIONS; section++)
        grids[section] = section == DATA ? study->sets->account : (Grid){.arena = arena};
    sizes_tabulate(study, &grids[TABLE1]);
    methods_tabulate(study, &grids[METHODS]);
    claims_tabulate(study, &grids[VERDICTS], &grids[EVIDENCE]);
    add_figure7(&report);
    if (!times_tabulate(sets_example(study->sets), &grids[TABLE2], error) ||
        !panels_write(study->sets, path_of(&report, "panels"), &grids[PANELS], error) ||
        !write_files(&report, error))
        return false;
    write_sections(&report, GRID_TEXT, stream);
    return true;
}
