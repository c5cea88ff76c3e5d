/* Finding a CSV file's header, which also settles its separator. */
#pragma once

#include "core/csv.h"

#include <csv.h>

typedef struct {
    const CsvColumns *columns;
    char separator;
    int places[CSV_MOST_COLUMNS]; /* of each column in a row, from 1; 0 if it is absent */
    int width, required_found;
    const char *repeated; /* a column that is named twice */
} CsvHeader;

/* Moves `text` and `line_number` on to the header's line. `found` starts with only its columns. */
bool csv_find_header(const char **text, int64_t *line_number, CsvHeader *found, Error *error);

/* In any letter case, and without the spaces that libcsv leaves inside quotes. */
bool csv_names_column(const char *cell, const char *name);

/* Follow it by csv_free. */
void csv_start_parser(struct csv_parser *parser, char separator);
