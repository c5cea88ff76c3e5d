#include "cli/closing.h"

#include "core/clock.h"
#include "core/version.h"
#include "db/templates.h"
#include "eval/table/table.h"

#include <stdlib.h>

static const double WORTH_KEEPING_SECONDS = 0.03; /* about what a commit takes */

/* An id is never used twice, and a finished experiment never changes. */
static Hash closing_key(const Experiment *experiments, int count) {
    Hash key = hash_text(0, version_build());
    for (int i = 0; i < count; i++)
        key = hash_text(hash_number(key, (uint64_t)experiments[i].id), experiments[i].dataset);
    return key;
}

static void print_after_notes(const char *text) {
    fputc('\n', stderr);
    fputs(text, stdout);
}

bool print_closing(Db *db, const Experiment *experiments, int count, Arena *arena, Error *error) {
    Hash key = closing_key(experiments, count);
    const char *kept = db_memo(db, key, arena);
    if (kept) {
        print_after_notes(kept);
        return true;
    }
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return FAIL(error, "out of memory");
    double start = wall_seconds();
    bool ok = summary_write(db, experiments, count, stream, error);
    fclose(stream);
    bool slow = wall_seconds() - start > WORTH_KEEPING_SECONDS;
    if (ok)
        print_after_notes(text);
    if (ok && slow)
        db_memo_put(db, key, text);
    free(text);
    return ok && db_commit(db, error);
}
