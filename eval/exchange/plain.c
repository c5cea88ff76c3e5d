#include "eval/exchange/plain.h"

#include "core/numeric.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NAMED_FIELDS = 3 }; /* probe, gallery and score */

static const char BLANKS[] = " \t\n", BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct {
    const char *first, *second, *last;
    int count;
} Fields;

typedef struct Reader {
    bool (*take)(struct Reader *reader, Fields fields, Error *error);
    ScoreSet *set;
    bool genuine;
    bool seen[2];     /* by label */
    bool seen_minus;  /* 0 and 1 alone could be the start of row numbers */
    int usual_fields; /* as on the first line */
    int64_t line;
} Reader;

static Fields split(char *line) {
    Fields fields = {"", "", "", 0};
    for (char *rest, *field = strtok_r(line, BLANKS, &rest); field;
         field = strtok_r(NULL, BLANKS, &rest)) {
        fields.first = fields.count == 0 ? field : fields.first;
        fields.second = fields.count == 1 ? field : fields.second;
        fields.last = field;
        fields.count++;
    }
    return fields;
}

/* The text up to a line feed, which is several lines if they end in carriage returns alone. */
static bool take_lines(Reader *reader, char *text, size_t bytes, Error *error) {
    if (strlen(text) < bytes) {
        reader->line++;
        return FAIL(error, "a zero byte, as in a workbook or UTF-16 text; save it as UTF-8 text");
    }
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    do {
        reader->line++;
        Fields fields = split(strsep(&text, "\r"));
        if (fields.count > 0 && *fields.first != '#' && !reader->take(reader, fields, error))
            return false;
    } while (text && *text && *text != '\n');
    return true;
}

static bool read_lines(const char *path, Reader *reader, Error *error) {
    FILE *file = fopen(path, "r");
    if (!file)
        return FAIL(error, "%s: %s", path, strerror(errno));
    char *text = NULL;
    size_t room = 0;
    bool ok = true;
    for (ssize_t bytes; ok && (bytes = getline(&text, &room, file)) > 0;)
        ok = take_lines(reader, text, (size_t)bytes, error) ||
             FAIL(error, "%s: line %" PRId64 ": %s", path, reader->line, error->message);
    if (ok && !feof(file))
        ok = FAIL(error, "%s: %s", path, strerror(errno));
    free(text);
    fclose(file);
    return ok;
}

static bool read_score(const char *text, double *score, Error *error) {
    char *end;
    *score = strtod(text, &end);
    if (*end)
        return FAIL(error, "the score \"%.40s\" is not a plain number with a decimal point", text);
    return isfinite(*score) || FAIL(error, "the score is \"%.40s\", not a finite number", text);
}

static bool take_label(Reader *reader, Fields fields, Error *error) {
    char *end;
    double label = strtod(fields.first, &end);
    if (fields.count != 2 || *end || (fabs(label) != 1 && label != 0))
        return FAIL(error, "expected a label, 1 or -1, and a score");
    reader->genuine = label == 1;
    reader->seen[reader->genuine] = true;
    reader->seen_minus |= label < 0;
    return true;
}

static bool take_bob(Reader *reader, Fields fields, Error *error) {
    double score;
    if (!take_label(reader, fields, error) || !read_score(fields.last, &score, error))
        return false;
    score_set_add(reader->set, "", "", reader->genuine, score);
    return true;
}

/* On a line that lost its score, a numeric name would be read in its place. */
static bool take_pyeer(Reader *reader, Fields fields, Error *error) {
    if (!reader->usual_fields)
        reader->usual_fields = fields.count;
    if (min_int(fields.count, NAMED_FIELDS) != min_int(reader->usual_fields, NAMED_FIELDS))
        return FAIL(error, "%d fields, where the first line has %d", fields.count,
                    reader->usual_fields);
    double score;
    if (!read_score(fields.last, &score, error))
        return false;
    bool named = fields.count == NAMED_FIELDS;
    score_set_add(reader->set, named ? fields.first : "", fields.second, reader->genuine, score);
    return true;
}

bool plain_is_bob(const char *path) {
    Reader reader = {.take = take_label};
    Error first_other_line;
    bool all_labelled = read_lines(path, &reader, &first_other_line);
    return reader.seen[false] && reader.seen[true] && (all_labelled || reader.seen_minus);
}

bool plain_read_bob(const char *path, ScoreSet *set, Error *error) {
    return read_lines(path, &(Reader){.take = take_bob, .set = set}, error);
}

bool plain_read_pyeer(const char *path, bool genuine, ScoreSet *set, Error *error) {
    return read_lines(path, &(Reader){.take = take_pyeer, .set = set, .genuine = genuine}, error);
}
