/* CSV files: read as spreadsheets save them, and written so that text stays text.
 *
 * The header is the first line that names the required columns, in any order and letter case,
 * separated by commas, semicolons or tabs. Lines above it, other columns, blank rows, repeats of
 * the header and spaces around cells are passed over. Memory does not grow with the file. */
#pragma once

#include "core/error.h"

#include <stdint.h>
#include <stdio.h>

enum { CSV_MOST_COLUMNS = 8 };

typedef struct {
    const char *names[CSV_MOST_COLUMNS]; /* up to the first NULL */
    int required;                        /* how many of them, from the first, must be present */
} CsvColumns;

typedef struct CsvReader CsvReader;

/* Valid only during the visit. */
typedef struct {
    const char *cells[CSV_MOST_COLUMNS]; /* in the order of the names; "" if empty or absent */
    int64_t line;                        /* on which the row starts, from 1 */
    CsvReader *reader;
} CsvRow;

typedef bool CsvVisit(const CsvRow *row, void *context, Error *error);

/* Visits each row below the header. Every error, a visitor's too, gets the path and the line put
 * before it. Some faults show only at the end of the file, so keep nothing from a failed read. */
bool csv_read(const char *path, const CsvColumns *columns, CsvVisit *visit, void *context,
              Error *error);

/* Whether the file can be read and has such a header. */
bool csv_has_header(const char *path, const CsvColumns *columns);

/* A cell as a finite number, with a decimal point or comma. The read fails if a file mixes the two,
 * or leaves open whether its commas separate thousands. */
bool csv_number(const CsvRow *row, int column, double *value, Error *error);

/* Writes one cell of text, without a separator. Text that a spreadsheet would run as a formula gets
 * a leading apostrophe, which csv_read takes off again. Numbers need only printf. */
void csv_put_text(FILE *out, const char *text);
