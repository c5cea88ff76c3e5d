#include "eval/exchange/import.h"

#include "core/csv.h"
#include "core/numeric.h"
#include "dataset/folder.h"
#include "eval/exchange/plain.h"

#include <string.h>
#include <strings.h>

enum { GENUINE, SCORE, PROBE, GALLERY, DATASET, ENHANCER, MATCHER };
static const CsvColumns COLUMNS = {
    {"genuine", "score", "probe", "gallery", "dataset", "enhancer", "matcher"}, .required = 2};

typedef struct {
    Arena *arena;
    ScoreSet *sets;
    int count;
    /* Of the file being read. */
    const char *path, *stem, *enhancer, *matcher;
    int first_set;
} Reading;

static ScoreSet *set_named(Reading *reading, const char *dataset) {
    for (int i = reading->count - 1; i >= reading->first_set; i--)
        if (strcmp(reading->sets[i].dataset, dataset) == 0)
            return &reading->sets[i];
    ScoreSet *set = APPEND(reading->arena, reading->sets, reading->count);
    *set = (ScoreSet){reading->arena, arena_printf(reading->arena, "%s", dataset),
                      .files = reading->path};
    return set;
}

static bool read_label(const char *text, bool *genuine, Error *error) {
    static const char *const words[][2] = {
        {"0", "1"},       {"false", "true"}, {"no", "yes"}, {"0.0", "1.0"},         {"0,0", "1,0"},
        {"0.00", "1.00"}, {"0,00", "1,00"},  {"-1", "+1"},  {"impostor", "genuine"}};
    for (int i = 0; i < 2 * COUNT_OF(words); i++)
        if (strcasecmp(text, words[i / 2][i % 2]) == 0) {
            *genuine = i % 2;
            return true;
        }
    return FAIL(error, "genuine must be 1 or 0, not \"%.40s\"", text);
}

static bool check_one_system(Reading *reading, const CsvRow *row, Error *error) {
    if (!reading->enhancer) {
        reading->enhancer = arena_printf(reading->arena, "%s", row->cells[ENHANCER]);
        reading->matcher = arena_printf(reading->arena, "%s", row->cells[MATCHER]);
    }
    return (strcmp(reading->enhancer, row->cells[ENHANCER]) == 0 &&
            strcmp(reading->matcher, row->cells[MATCHER]) == 0) ||
           FAIL(error, "another enhancer or matcher starts here; import one at a time");
}

static bool take_row(const CsvRow *row, void *context, Error *error) {
    Reading *reading = context;
    bool genuine;
    double score;
    if (!read_label(row->cells[GENUINE], &genuine, error) ||
        !csv_number(row, SCORE, &score, error) || !check_one_system(reading, row, error))
        return false;
    ScoreSet *set = set_named(reading, *row->cells[DATASET] ? row->cells[DATASET] : reading->stem);
    bool named = *row->cells[PROBE] && *row->cells[GALLERY];
    if (set->scores.count > 0 && named != (set->unnamed == 0))
        return FAIL(error, "some rows name their probe and gallery, and some do not");
    score_set_add(set, row->cells[PROBE], row->cells[GALLERY], genuine, score);
    return true;
}

static ScoreFormat format_of(const char *path) {
    return csv_has_header(path, &COLUMNS) ? SCORES_CSV
           : plain_is_bob(path)           ? SCORES_BOB
                                          : SCORES_BY_CONTENT;
}

/* A file of no known format is read as a CSV, for the reason why it is not one. */
static bool read_file(Reading *reading, const char *path, ScoreFormat format, Error *error) {
    *reading = (Reading){reading->arena,
                         reading->sets,
                         reading->count,
                         path,
                         path_stem(path, reading->arena),
                         .first_set = reading->count};
    if (format == SCORES_BY_CONTENT)
        format = format_of(path);
    if (format == SCORES_BOB)
        return plain_read_bob(path, set_named(reading, reading->stem), error);
    if (csv_read(path, &COLUMNS, take_row, reading, error))
        return reading->count > reading->first_set || FAIL(error, "%s: no scores", path);
    if (format == SCORES_CSV)
        return false;
    return FAIL(error,
                "%s (scores come as a CSV of probe, gallery, genuine and score; as bob.measure's "
                "`label score` lines; or as pyeer's two files, genuine then impostor)",
                error->message);
}

/* What the two names start with: `db1` for db1-genuine.txt and db1-impostor.txt. */
static const char *pyeer_dataset(const char *genuine, const char *impostor, Arena *arena) {
    const char *a = path_name(genuine), *b = path_name(impostor);
    int length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    while (length > 0 && !strchr("-_. ", a[length]) && !strchr("-_. ", a[length - 1]))
        length--;
    while (length > 0 && strchr("-_. ", a[length - 1]))
        length--;
    return length ? arena_printf(arena, "%.*s", length, a) : "scores";
}

static bool read_pyeer(Reading *reading, const ScoreFiles *files, Error *error) {
    if (files->path_count != 2)
        return MISUSE(error, "pyeer's scores are two files, genuine then impostor");
    const char *genuine = files->paths[0], *impostor = files->paths[1];
    reading->path = arena_printf(reading->arena, "%s and %s", genuine, impostor);
    ScoreSet *set = set_named(reading, pyeer_dataset(genuine, impostor, reading->arena));
    return plain_read_pyeer(genuine, true, set, error) &&
           plain_read_pyeer(impostor, false, set, error);
}

static bool is_pyeer(const ScoreFiles *files) {
    return files->format == SCORES_PYEER ||
           (files->format == SCORES_BY_CONTENT && files->path_count == 2 &&
            format_of(files->paths[0]) == SCORES_BY_CONTENT &&
            format_of(files->paths[1]) == SCORES_BY_CONTENT);
}

static bool read_all(Reading *reading, const ScoreFiles *files, Error *error) {
    if (is_pyeer(files))
        return read_pyeer(reading, files, error);
    for (int i = 0; i < files->path_count; i++)
        if (!read_file(reading, files->paths[i], files->format, error))
            return false;
    return true;
}

static bool name_datasets(ScoreSet *sets, int count, const char *given, Error *error) {
    if (given && count > 1)
        return MISUSE(error, "--dataset names one dataset, but these are the scores of %d", count);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++)
            if (strcmp(sets[i].dataset, sets[j].dataset) == 0)
                return MISUSE(error,
                              "%s and %s would both be the dataset '%s'; import them one at a "
                              "time, with --dataset or another --name",
                              sets[j].files, sets[i].files, sets[i].dataset);
        sets[i].dataset = given ? given : sets[i].dataset;
    }
    return true;
}

bool score_files_read(const ScoreFiles *files, Arena *arena, ScoreSet **sets, int *count,
                      Error *error) {
    Reading reading = {.arena = arena};
    if (!read_all(&reading, files, error) ||
        !name_datasets(reading.sets, reading.count, files->dataset, error))
        return false;
    for (int i = 0; i < reading.count; i++)
        if (!score_set_finish(&reading.sets[i], files->distances, error))
            return false;
    *sets = reading.sets;
    *count = reading.count;
    return true;
}
