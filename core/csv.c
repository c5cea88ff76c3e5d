#include "core/csv.h"

#include "core/csv/header.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The header must lie in the first chunk, and the cells that are asked for must fit in a row. */
enum { CHUNK_BYTES = 1 << 16, ROW_BYTES = 1 << 14, NUMBER_BYTES = 64 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

/* The first line on which each way of writing numbers was seen, or 0. */
typedef struct {
    int64_t point, comma, doubtful_comma;
} DecimalMarks;

struct CsvReader {
    CsvHeader header;
    DecimalMarks marks;
    CsvVisit *visit;
    void *context;
    Error *error;
    bool failed, after_return;
    int64_t line;

    CsvRow row;
    int place, filled_cells;
    size_t used;
    char text[ROW_BYTES];
};

static bool is_formula(const char *text) {
    text += strspn(text, "'");
    return *text && strchr("=+-@\t\r", *text);
}

/* Reads the first chunk, and leaves in `rest` its part from the header on. */
static bool read_start(FILE *file, CsvReader *reader, char *chunk, const char **rest,
                       Error *error) {
    size_t bytes = fread(chunk, 1, CHUNK_BYTES - 1, file);
    chunk[bytes] = 0;
    if (ferror(file))
        return FAIL(error, "%s", strerror(errno));
    if (bytes == 0)
        return FAIL(error, "the file is empty");
    if (strlen(chunk) < bytes)
        return FAIL(error, "it holds zero bytes, as a workbook or UTF-16 text does; "
                           "save it as \"CSV UTF-8\"");
    size_t mark_bytes = strlen(BYTE_ORDER_MARK);
    *rest = chunk + (strncmp(chunk, BYTE_ORDER_MARK, mark_bytes) == 0 ? mark_bytes : 0);
    return csv_find_header(rest, &reader->line, &reader->header, error);
}

static void start_row(CsvReader *reader) {
    reader->row = (CsvRow){.line = reader->line, .reader = reader};
    for (int i = 0; i < CSV_MOST_COLUMNS; i++)
        reader->row.cells[i] = "";
    reader->place = reader->filled_cells = 0;
    reader->used = 0;
}

static bool keep_cell(CsvReader *reader, int column, const char *cell, size_t bytes) {
    if (bytes >= ROW_BYTES - reader->used)
        return FAIL(reader->error, "the row is longer than %d bytes", ROW_BYTES);
    if (strlen(cell) < bytes)
        return FAIL(reader->error, "a cell holds a zero byte");
    char *copy = memcpy(reader->text + reader->used, cell, bytes + 1);
    reader->used += bytes + 1;
    reader->row.cells[column] = copy + (*copy == '\'' && is_formula(copy));
    return true;
}

static bool add_cell(CsvReader *reader, const char *cell, size_t bytes) {
    if (reader->place > reader->header.width)
        return FAIL(reader->error,
                    "more cells than the header's %d; a cell that holds '%c' must be in quotes",
                    reader->header.width, reader->header.separator);
    for (const char *at = cell; (at = strchr(at, '\n')); at++)
        reader->line++;
    reader->filled_cells++;
    for (int i = 0; i < CSV_MOST_COLUMNS; i++)
        if (reader->header.places[i] == reader->place)
            return keep_cell(reader, i, cell, bytes);
    return true;
}

static void take_cell(void *cell, size_t bytes, void *context) {
    CsvReader *reader = context;
    reader->place++;
    if (bytes && !reader->failed)
        reader->failed = !add_cell(reader, cell, bytes);
}

static bool is_header(const CsvReader *reader) {
    const CsvColumns *columns = reader->header.columns;
    for (int i = 0; i < columns->required; i++)
        if (!csv_names_column(reader->row.cells[i], columns->names[i]))
            return false;
    return true;
}

static void take_row(int ending, void *context) {
    CsvReader *reader = context;
    if (!reader->failed && reader->filled_cells && !is_header(reader))
        reader->failed = !reader->visit(&reader->row, reader->context, reader->error);
    if (reader->failed)
        return;
    reader->line += !(ending == '\n' && reader->after_return && reader->place == 0);
    reader->after_return = ending == '\r';
    start_row(reader);
}

static bool feed(CsvReader *reader, struct csv_parser *parser, const char *text, size_t bytes) {
    size_t parsed = csv_parse(parser, text, bytes, take_cell, take_row, reader);
    if (reader->failed)
        return false;
    if (parsed < bytes)
        return FAIL(reader->error, "a stray quote; a cell that holds one must be in quotes, "
                                   "with its own quotes doubled");
    return csv_get_buffer_size(parser) < CHUNK_BYTES ||
           FAIL(reader->error, "a cell is longer than %d bytes, or its quote is never closed",
                CHUNK_BYTES);
}

static bool feed_all(FILE *file, CsvReader *reader, struct csv_parser *parser, char *chunk,
                     const char *start) {
    bool ok = feed(reader, parser, start, strlen(start));
    while (ok && !feof(file) && !ferror(file))
        ok = feed(reader, parser, chunk, fread(chunk, 1, CHUNK_BYTES, file));
    if (!ok)
        return false;
    if (ferror(file))
        return FAIL(reader->error, "%s", strerror(errno));
    if (csv_fini(parser, take_cell, take_row, reader) != 0)
        return FAIL(reader->error, "a quote is never closed");
    return !reader->failed;
}

static bool check_marks(DecimalMarks marks, char separator, Error *error) {
    int64_t comma = marks.comma ? marks.comma : marks.doubtful_comma;
    if (marks.point && comma)
        return FAIL(error,
                    "line %" PRId64 " has a number with a point and line %" PRId64 " one with a "
                    "comma; use one decimal mark, and no thousands separators",
                    marks.point, comma);
    if (comma && !marks.comma && separator != ';')
        return FAIL(error,
                    "line %" PRId64 ": the comma in a number could mark decimals or thousands; "
                    "use a decimal point, and no thousands separators",
                    comma);
    return true;
}

/* Without a visitor, stops after the header. */
static bool read_file(FILE *file, CsvReader *reader, Error *error) {
    char chunk[CHUNK_BYTES];
    const char *start;
    if (!read_start(file, reader, chunk, &start, error))
        return false;
    if (!reader->visit)
        return true;
    struct csv_parser parser;
    csv_start_parser(&parser, reader->header.separator);
    start_row(reader);
    bool ok = feed_all(file, reader, &parser, chunk, start);
    csv_free(&parser);
    if (!ok)
        return FAIL(error, "line %" PRId64 ": %s", reader->row.line, error->message);
    return check_marks(reader->marks, reader->header.separator, error);
}

bool csv_read(const char *path, const CsvColumns *columns, CsvVisit *visit, void *context,
              Error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, "%s: %s", path, strerror(errno));
    CsvReader reader = {
        .header.columns = columns, .visit = visit, .context = context, .error = error, .line = 1};
    bool ok = read_file(file, &reader, error);
    fclose(file);
    return ok || FAIL_IN(error, path);
}

bool csv_has_header(const char *path, const CsvColumns *columns) {
    Error ignored;
    return csv_read(path, columns, NULL, NULL, &ignored);
}

/* As in 1,234, but not 0,234 or 1,23. */
static bool could_mark_thousands(const char *number, const char *mark) {
    number += strspn(number, " +-");
    return mark > number && mark - number <= 3 && *number != '0' &&
           strspn(mark + 1, "0123456789") == 3 && !mark[4];
}

static void note_mark(const CsvRow *row, const char *number, const char *mark) {
    DecimalMarks *marks = &row->reader->marks;
    int64_t *first = *mark == '.'                         ? &marks->point
                     : could_mark_thousands(number, mark) ? &marks->doubtful_comma
                                                          : &marks->comma;
    if (!*first)
        *first = row->line;
}

bool csv_number(const CsvRow *row, int column, double *value, Error *error) {
    const char *cell = row->cells[column], *name = row->reader->header.columns->names[column];
    if (!*cell)
        return FAIL(error, "the %s is missing", name);
    const char *mark = strpbrk(cell, ".,"), *number = cell;
    char with_point[NUMBER_BYTES], *end;
    size_t length = strlen(cell);
    if (mark && *mark == ',' && length < sizeof with_point) {
        number = memcpy(with_point, cell, length + 1);
        with_point[mark - cell] = '.';
    }
    *value = strtod(number, &end);
    if (end == number || end[strspn(end, " ")])
        return FAIL(error, "the %s \"%.40s\" is not a plain number%s", name, cell,
                    mark && end > number ? " (without units or thousands separators)" : "");
    if (!isfinite(*value))
        return FAIL(error, "the %s is \"%.40s\", not a finite number", name, cell);
    if (mark)
        note_mark(row, cell, mark);
    return true;
}

void csv_put_text(FILE *out, const char *text) {
    size_t length = strlen(text);
    bool quoted =
        strpbrk(text, ",;\t\"\r\n") || *text == ' ' || (length && text[length - 1] == ' ');
    if (quoted)
        putc('"', out);
    if (is_formula(text))
        putc('\'', out);
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1)
        fprintf(out, "%.*s\"\"", (int)(quote - text), text);
    fputs(text, out);
    if (quoted)
        putc('"', out);
}
