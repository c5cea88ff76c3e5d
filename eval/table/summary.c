#include "eval/table/table.h"

#include "core/escape.h"
#include "eval/stats/labels.h"

static bool write_label_check(Db *db, const Results *results, Arena *arena, FILE *stream,
                              Error *error) {
    const char **findings;
    int count;
    if (!labels_check(db, results, arena, &findings, &count, error))
        return false;
    fputs(count ? "\nLabel check: look at these, as one wrong label ruins ZeroFMR. To correct "
                  "labels, use\n`ridgebench manifest`.\n"
                : "\nLabel check: nothing suspicious.\n",
          stream);
    for (int i = 0; i < count; i++)
        fprintf(stream, "  %s\n", escape_terminal(findings[i], arena));
    return true;
}

bool summary_write(Db *db, const Experiment *experiments, int count, FILE *stream, Error *error) {
    Arena arena = {0};
    Results results;
    bool ok = results_load(db, experiments, count, &arena, &results, error);
    if (ok)
        table_write(&results, (TableStyle){.format = GRID_TEXT}, &arena, stream);
    ok = ok && write_label_check(db, &results, &arena, stream, error);
    arena_free(&arena);
    return ok;
}
