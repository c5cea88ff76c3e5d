#include "tests/support/scores.h"

#include "core/csv.h"
#include "core/random.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

enum { IMPRESSIONS = 4 };

const char *const HOSTILE_NAMES[] = {"it's \"so\", then",    "<b>&amp; a_b 5%d",
                                     "`touch ran` $x @data", "=1+1",
                                     "{x}^2~#|*[a]\\n",      NULL};

const char *scores_file(const char *name, ScoreRecipe recipe) {
    const char *path = scratch_file(name, "");
    const char *prefix = recipe.prefix ? recipe.prefix : "";
    const char *extension = recipe.extension ? recipe.extension : "";
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("probe,gallery,genuine,score\n", file);
    Random random = {recipe.seed};
    for (int i = 0; i < recipe.fingers * IMPRESSIONS; i++)
        for (int j = i + 1; j < recipe.fingers * IMPRESSIONS; j++) {
            bool genuine = i / IMPRESSIONS == j / IMPRESSIONS;
            fprintf(file, "%s%d_%d%s,%s%d_%d%s,%d,%.4f\n", prefix, i / IMPRESSIONS + 1,
                    i % IMPRESSIONS + 1, extension, prefix, j / IMPRESSIONS + 1,
                    j % IMPRESSIONS + 1, extension, genuine,
                    10 + random_normal(&random) + genuine * recipe.gap);
        }
    assert_int_equal(fclose(file), 0);
    return path;
}

void import_scores(const char *dataset, const char *name, ScoreRecipe recipe) {
    RUN_OK("import", scores_file("made.csv", recipe), "--dataset", dataset, "--name", name);
}

typedef struct {
    const char *dataset, *enhancer, *cell;
} Search;

static bool look_at(const CsvRow *row, void *context, Error *error) {
    (void)error;
    Search *search = context;
    if (strcmp(row->cells[0], search->dataset) == 0 && strcmp(row->cells[1], search->enhancer) == 0)
        search->cell = arena_printf(test_arena(), "%s", row->cells[2]);
    return true;
}

const char *table_cell(const char *table, const char *dataset, const char *enhancer,
                       const char *column) {
    Search search = {dataset, enhancer, NULL};
    Error error;
    assert_ok(csv_read(scratch_file("table.csv", table),
                       &(CsvColumns){{"dataset", "enhancer", column}, 3}, look_at, &search, &error),
              &error);
    return search.cell;
}

double table_number(const char *table, const char *dataset, const char *enhancer,
                    const char *column) {
    const char *cell = table_cell(table, dataset, enhancer, column);
    assert_non_null(cell);
    return cell && *cell ? strtod(cell, NULL) : NAN;
}
