#include "core/csv/header.h"

#include <string.h>
#include <strings.h>

bool csv_names_column(const char *cell, const char *name) {
    cell += strspn(cell, " ");
    size_t length = strlen(name);
    return strncasecmp(cell, name, length) == 0 && !cell[length + strspn(cell + length, " ")];
}

static void take_header_cell(void *cell, size_t bytes, void *context) {
    CsvHeader *header = context;
    const CsvColumns *columns = header->columns;
    header->width++;
    for (int i = 0; bytes && i < CSV_MOST_COLUMNS && columns->names[i]; i++) {
        if (!csv_names_column(cell, columns->names[i]))
            continue;
        if (header->places[i])
            header->repeated = columns->names[i];
        else
            header->required_found += i < columns->required;
        header->places[i] = header->width;
    }
}

void csv_start_parser(struct csv_parser *parser, char separator) {
    csv_init(parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(parser, (unsigned char)separator);
}

/* The line as a header, under the separator that finds the most columns. */
static CsvHeader header_from_line(const char *line, size_t bytes, const CsvColumns *columns) {
    CsvHeader best = {.columns = columns};
    for (const char *separator = ",;\t"; *separator; separator++) {
        CsvHeader header = {.columns = columns, .separator = *separator};
        struct csv_parser parser;
        csv_start_parser(&parser, *separator);
        csv_parse(&parser, line, bytes, take_header_cell, NULL, &header);
        csv_fini(&parser, take_header_cell, NULL, &header);
        csv_free(&parser);
        if (header.required_found > best.required_found)
            best = header;
    }
    return best;
}

static bool fail_without_header(const CsvHeader *closest, Error *error) {
    const CsvColumns *columns = closest->columns;
    error_set(error, false, "no header row with the columns");
    for (int i = 0; i < columns->required; i++)
        error_set(error, false, "%s%s %s", error->message, i ? "," : "", columns->names[i]);
    for (int i = 0; closest->required_found && i < columns->required; i++)
        if (!closest->places[i])
            error_set(error, false, "%s; \"%s\" is missing", error->message, columns->names[i]);
    return false;
}

bool csv_find_header(const char **text, int64_t *line_number, CsvHeader *found, Error *error) {
    const CsvColumns *columns = found->columns;
    for (const char *line = *text; *line; ++*line_number) {
        size_t bytes = strcspn(line, "\r\n");
        CsvHeader header = header_from_line(line, bytes, columns);
        if (header.required_found > found->required_found)
            *found = header;
        if (header.required_found == columns->required) {
            *text = line;
            return !header.repeated || FAIL(error, "two columns are named \"%s\"", header.repeated);
        }
        line += bytes;
        line += *line == '\r';
        line += *line == '\n';
    }
    return fail_without_header(found, error);
}
