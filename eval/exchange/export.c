#include "eval/exchange/export.h"

#include "core/csv.h"
#include "eval/exchange/score_text.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef enum { LINES_CSV, LINES_VIEW, LINES_BOB, LINES_GENUINE, LINES_IMPOSTOR } Lines;

typedef struct {
    Db *db;
    Arena *arena;
    Exported *exported;
} Export;

/* Control characters, those in `unsafe`, and a first `#` or `.` become %XX, as in a URL. */
static const char *percent_encoded(const char *text, const char *unsafe, Arena *arena) {
    char *encoded = NEW_ZEROED(arena, char, 3 * strlen(text) + 1), *end = encoded;
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || strchr(unsafe, *at) || (at == text && strchr("#.", *at)))
            end += sprintf(end, "%%%02X", (unsigned char)*at);
        else
            *end++ = *at;
    return encoded;
}

static void put_cells(FILE *stream, const char *const *cells) {
    for (; *cells; cells++) {
        csv_put_text(stream, *cells);
        putc(',', stream);
    }
}

static void write_line(const Experiment *experiment, Lines lines, const char *const *names,
                       bool genuine, double value, FILE *stream) {
    if (lines == LINES_VIEW)
        put_cells(stream, (const char *[]){experiment->dataset, experiment->enhancer,
                                           experiment->matcher, NULL});
    if (lines == LINES_VIEW || lines == LINES_CSV) {
        put_cells(stream, names);
        fputs(genuine ? "1," : "0,", stream);
    } else if (lines == LINES_BOB)
        fputs(genuine ? "1 " : "-1 ", stream);
    else if (genuine != (lines == LINES_GENUINE))
        return;
    else if (*names[0])
        fprintf(stream, "%s %s ", names[0], names[1]);
    fputs(score_text(value, (char[SCORE_TEXT_BYTES]){0}), stream);
    putc('\n', stream);
}

static bool write_experiment(const Export *export, const Experiment *experiment, Lines lines,
                             FILE *stream, Error *error) {
    ArenaMark mark = arena_mark(export->arena);
    Scores scores;
    StoredImage *images;
    if (!db_scores(export->db, experiment, export->arena, &scores, error) ||
        !db_images(export->db, experiment, export->arena, &images, error))
        return false;
    for (int i = 0; lines >= LINES_GENUINE && i < experiment->images; i++)
        images[i].name = percent_encoded(images[i].name, " ", export->arena);
    for (int64_t i = 0; i < scores.count; i++) {
        const char *names[] = {experiment->images ? images[scores.probe[i]].name : "",
                               experiment->images ? images[scores.gallery[i]].name : "", NULL};
        write_line(experiment, lines, names, scores.genuine[i], scores.value[i], stream);
    }
    arena_release(export->arena, mark);
    return true;
}

static bool write_file(const Export *export, const Experiment *experiments, int count, Lines lines,
                       const char *path, Error *error) {
    if (path_same_file(path, db_path(export->db)))
        return MISUSE(error, "%s is the database itself; choose another name", path);
    Output output;
    if (!output_open(path, export->arena, &output, error))
        return false;
    fputs(lines == LINES_VIEW ? "dataset,enhancer,matcher," : "", output.stream);
    fputs(lines <= LINES_VIEW ? "probe,gallery,genuine,score\n" : "", output.stream);
    for (int i = 0; i < count; i++)
        if (!write_experiment(export, &experiments[i], lines, output.stream, error)) {
            output_discard(&output);
            return false;
        }
    *APPEND(export->arena, export->exported->paths, export->exported->count) = path;
    return output_commit(&output, error);
}

static bool write_pyeer(const Export *export, const Experiment *experiment, const char *start,
                        Error *error) {
    return write_file(export, experiment, 1, LINES_GENUINE,
                      arena_printf(export->arena, "%sgenuine.txt", start), error) &&
           write_file(export, experiment, 1, LINES_IMPOSTOR,
                      arena_printf(export->arena, "%simpostor.txt", start), error);
}

static bool write_below(const Export *export, const Experiment *experiment, ScoreFormat format,
                        const char *root, Error *error) {
    Arena *arena = export->arena;
    const char *folder =
        arena_printf(arena, "%s/%s/%s", root, percent_encoded(experiment->enhancer, "/%", arena),
                     percent_encoded(experiment->matcher, "/%", arena));
    static const char *const endings[] = {
        [SCORES_CSV] = ".csv", [SCORES_PYEER] = "-", [SCORES_BOB] = ".txt"};
    const char *path =
        arena_printf(arena, "%s/%s%s", folder, percent_encoded(experiment->dataset, "/%", arena),
                     endings[format]);
    if (!folder_make(folder, arena, error))
        return false;
    return format == SCORES_PYEER
               ? write_pyeer(export, experiment, path, error)
               : write_file(export, experiment, 1, format == SCORES_CSV ? LINES_CSV : LINES_BOB,
                            path, error);
}

static bool is_folder(const char *path) {
    struct stat status;
    return path[strlen(path) - 1] == '/' || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

bool scores_export(Db *db, const Experiment *experiments, int count, ScoreFormat format,
                   const char *path, Arena *arena, Exported *exported, Error *error) {
    *exported = (Exported){0};
    const Export export = {db, arena, exported};
    if (count == 1 && format == SCORES_PYEER)
        return folder_make(path, arena, error) &&
               write_pyeer(&export, experiments, arena_printf(arena, "%s/", path), error);
    if (count == 1 && !is_folder(path))
        return write_file(&export, experiments, 1, format == SCORES_CSV ? LINES_CSV : LINES_BOB,
                          path, error);
    if (format == SCORES_CSV && !is_folder(path) && strcasecmp(path_extension(path), "csv") == 0)
        return write_file(&export, experiments, count, LINES_VIEW, path, error);
    for (int i = 0; i < count; i++)
        if (!write_below(&export, &experiments[i], format, path, error))
            return false;
    return true;
}
