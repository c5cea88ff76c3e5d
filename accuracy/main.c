/* accuracy table|refit FILE SET...
 *
 * A set whose name starts with a competition's, such as fvc2002, is judged by weights fitted on the
 * other competitions. Any other set is never fitted on, and is judged by all of them. */
#include "accuracy/accuracy.h"

#include "core/numeric.h"
#include "eval/table/grid.h"

#include <stdlib.h>
#include <string.h>

static const Alteration ALTERATIONS[] = {
    {"as is", 1, false}, {"0.6x size", 0.6, false}, {"2x size", 2, false}, {"turned", 1, true}};
enum { ALTERATION_COUNT = COUNT_OF(ALTERATIONS), COMPETITION_LETTERS = sizeof "fvc2000" - 1 };

typedef struct {
    Trials as[ALTERATION_COUNT];
} Set;

typedef struct {
    Set *sets;
    int count;
    Arena *arena;
} Study;

static bool is_competition(const char *name) {
    return strncmp(name, "fvc", 3) == 0;
}

static bool measure(Study *study, char **paths, int alterations, Error *error) {
    Error *errors = NEW_ZEROED(study->arena, Error, study->count * alterations);
#pragma omp parallel
    {
        Arena scratch = {0};
#pragma omp for schedule(dynamic)
        for (int job = 0; job < study->count * alterations; job++) {
            Trials *trials = &study->sets[job / alterations].as[job % alterations];
            arena_release(&scratch, (ArenaMark){0});
            if (!trials_measure(paths[job / alterations], ALTERATIONS[job % alterations], &scratch,
                                trials, &errors[job]))
                continue;
#pragma omp critical
            {
                trials->name = arena_printf(study->arena, "%s", trials->name);
                trials->items = arena_copy(study->arena, trials->items,
                                           sizeof(PairTrial) * (size_t)trials->count);
            }
        }
        arena_free(&scratch);
    }
    for (int job = 0; job < study->count * alterations; job++)
        if (errors[job].message[0])
            return FAIL(error, "%s", errors[job].message);
    return true;
}

/* The competitions' sets, but for those of the same competition as `held_out`. */
static int training_sets(const Study *study, const char *held_out, const Trials **chosen) {
    int count = 0;
    for (int i = 0; i < study->count; i++) {
        const Trials *trials = &study->sets[i].as[0];
        if (is_competition(trials->name) &&
            strncmp(trials->name, held_out, COMPETITION_LETTERS) != 0)
            chosen[count++] = trials;
    }
    return count;
}

enum { HELD_EER, HELD_FMR1000, ALL_EER, ALL_FMR1000, ALTERED_EER };
enum { FIGURE_COUNT = ALTERED_EER + ALTERATION_COUNT - 1 };

static void judge(const Study *study, const Set *set, const Weights *all, double *figures) {
    const Trials **chosen = NEW(study->arena, const Trials *, study->count);
    Weights held_out = weights_fit(chosen, training_sets(study, set->as[0].name, chosen));
    Rates held = trials_rates(&set->as[0], &held_out, study->arena);
    Rates fitted = trials_rates(&set->as[0], all, study->arena);
    figures[HELD_EER] = held.eer;
    figures[HELD_FMR1000] = held.fmr1000.fnmr;
    figures[ALL_EER] = fitted.eer;
    figures[ALL_FMR1000] = fitted.fmr1000.fnmr;
    for (int i = 1; i < ALTERATION_COUNT; i++)
        figures[ALTERED_EER + i - 1] = trials_rates(&set->as[i], &held_out, study->arena).eer;
}

static void add_row(Grid *grid, const char *name, const char *scale, const double *figures,
                    int sets) {
    grid_row(grid, false);
    grid_cell(grid, name);
    grid_cell(grid, scale);
    for (int i = 0; i < FIGURE_COUNT; i++)
        GRID_CELL(grid, "%.2f", 100 * figures[i] / sets);
}

static Grid tabulate(const Study *study, const Weights *all) {
    static const char *const headings[] = {"Scale", "EER %", "FMR1000 %", "EER %, all fitted",
                                           "FMR1000 %, all fitted"};
    Grid grid = {.arena = study->arena};
    grid_column(&grid, "Set", false);
    for (int i = 0; i < COUNT_OF(headings); i++)
        grid_column(&grid, headings[i], true);
    for (int i = 1; i < ALTERATION_COUNT; i++)
        grid_column(&grid, arena_printf(study->arena, "EER %%, %s", ALTERATIONS[i].name), true);
    double sums[FIGURE_COUNT] = {0};
    int averaged = 0;
    for (const Set *set = study->sets; set < study->sets + study->count; set++) {
        double figures[FIGURE_COUNT];
        judge(study, set, all, figures);
        add_row(&grid, set->as[0].name, arena_printf(study->arena, "%g", set->as[0].scale), figures,
                1);
        for (int i = 0; is_competition(set->as[0].name) && i < FIGURE_COUNT; i++)
            sums[i] += figures[i];
        averaged += is_competition(set->as[0].name);
    }
    add_row(&grid, arena_printf(study->arena, "mean of %d FVC sets", averaged), "", sums, averaged);
    grid_note(
        &grid,
        "flow with elastic, all pairs, automatic scale, FVC's EER rule. Made by make accuracy.");
    grid_note(
        &grid,
        "An FVC set is scored with weights fitted on the other competitions only, except under "
        "\"all fitted\", whose weights are the ones that ridgebench uses. The design and its other "
        "constants were chosen on all the FVC sets. The remaining sets are never fitted on.");
    return grid;
}

static bool run(bool refit, const char *path, char **paths, Study *study, Error *error) {
    if (!measure(study, paths, refit ? 1 : ALTERATION_COUNT, error))
        return false;
    const Trials **all = NEW(study->arena, const Trials *, study->count);
    int count = training_sets(study, "", all);
    if (count == 0 ||
        training_sets(study, all[0]->name, NEW(study->arena, const Trials *, count)) == 0)
        return FAIL(error, "sets of at least two FVC competitions are needed");
    Output output;
    if (!output_open(path, study->arena, &output, error))
        return false;
    if (refit) {
        weights_write(output.stream, all, count, study->arena);
    } else {
        Weights weights = weights_fit(all, count);
        Grid grid = tabulate(study, &weights);
        grid_write(&grid, GRID_TEXT, stdout);
        grid_write(&grid, GRID_MARKDOWN, output.stream);
    }
    return output_commit(&output, error);
}

int main(int argc, char **argv) {
    if (argc < 4 || (strcmp(argv[1], "table") != 0 && strcmp(argv[1], "refit") != 0)) {
        fputs("usage: accuracy table|refit FILE SET...\n", stderr);
        return 2;
    }
    Arena arena = {0};
    Error error;
    Study study = {NEW(&arena, Set, argc - 3), argc - 3, &arena};
    bool ok = run(strcmp(argv[1], "refit") == 0, argv[2], argv + 3, &study, &error);
    if (!ok)
        fprintf(stderr, "accuracy: %s\n", error.message);
    arena_free(&arena);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
