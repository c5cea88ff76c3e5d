/* A grid in each of its formats. */
#include "eval/table/grid.h"

#include "core/csv.h"
#include "core/escape.h"
#include "core/numeric.h"

#include <ctype.h>
#include <string.h>

enum { NOTE_WIDTH = 88 }; /* characters to a line of a note on a terminal */

typedef const char *Escape(const char *text, Arena *arena);

/* A NULL row is the row of headings. */
static const char *text_at(const Grid *grid, const GridRow *row, int column) {
    return !row                       ? grid->columns[column].heading
           : column < row->cell_count ? row->cells[column]
                                      : "";
}

static bool is_row(const Grid *grid, const GridRow *row) {
    return row && row < grid->rows + grid->row_count;
}

static bool has_rule_above(const Grid *grid, const GridRow *row) {
    return row->starts_group && row > grid->rows;
}

static const int *column_widths(const Grid *grid, Escape *escape) {
    int *widths = NEW(grid->arena, int, grid->column_count);
    for (int i = 0; i < grid->column_count; i++) {
        widths[i] = text_length(escape(text_at(grid, NULL, i), grid->arena));
        for (const GridRow *row = grid->rows; is_row(grid, row); row++)
            widths[i] = max_int(widths[i], text_length(escape(text_at(grid, row, i), grid->arena)));
    }
    return widths;
}

/* How a format that lines its columns up writes a row. */
typedef struct {
    Escape *escape;
    const char *start, *between, *end;
} Layout;

static void write_aligned(const Grid *grid, const GridRow *row, Layout layout, const int *widths,
                          FILE *stream) {
    const char *line = layout.start;
    for (int i = 0; i < grid->column_count; i++) {
        const char *text = layout.escape(text_at(grid, row, i), grid->arena);
        int bytes = widths[i] + (int)strlen(text) - text_length(text);
        line = arena_printf(grid->arena, "%s%s%*s", line, i ? layout.between : "",
                            grid->columns[i].numeric ? bytes : -bytes, text);
    }
    size_t length = strlen(line);
    while (!*layout.end && length > 0 && line[length - 1] == ' ')
        length--;
    fprintf(stream, "%.*s%s\n", (int)length, line, layout.end);
}

static void write_dashes(int count, FILE *stream) {
    while (count-- > 0)
        putc('-', stream);
}

static void write_wrapped(const char *text, FILE *stream) {
    for (int used = 0; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (used > 0 && used + 1 + length > NOTE_WIDTH)
            used = fprintf(stream, "\n ") - 1;
        used += fprintf(stream, "%s%.*s", used ? " " : "", length, text);
        text += length;
    }
    putc('\n', stream);
}

static void write_text(const Grid *grid, FILE *stream) {
    const Layout layout = {escape_terminal, "", "  ", ""};
    const int *widths = column_widths(grid, layout.escape);
    write_aligned(grid, NULL, layout, widths, stream);
    for (int i = 0; i < grid->column_count; i++) {
        write_dashes(widths[i], stream);
        fputs(i + 1 < grid->column_count ? layout.between : "\n", stream);
    }
    for (const GridRow *row = grid->rows; is_row(grid, row); row++) {
        fputs(has_rule_above(grid, row) ? "\n" : "", stream);
        if (row->title)
            fprintf(stream, "%s\n", escape_terminal(row->title, grid->arena));
        else
            write_aligned(grid, row, layout, widths, stream);
    }
    fputs(grid->note_count ? "\n" : "", stream);
    for (int i = 0; i < grid->note_count; i++)
        write_wrapped(escape_terminal(grid->notes[i], grid->arena), stream);
}

static void write_markdown(const Grid *grid, FILE *stream) {
    const Layout layout = {escape_markdown, "| ", " | ", " |"};
    const int *widths = column_widths(grid, layout.escape);
    write_aligned(grid, NULL, layout, widths, stream);
    for (int i = 0; i < grid->column_count; i++) {
        putc('|', stream);
        write_dashes(widths[i] + 1, stream);
        putc(grid->columns[i].numeric ? ':' : '-', stream);
    }
    fputs("|\n", stream);
    for (const GridRow *row = grid->rows; is_row(grid, row); row++)
        if (row->title)
            fprintf(stream, "| **%s** |\n", escape_markdown(row->title, grid->arena));
        else
            write_aligned(grid, row, layout, widths, stream);
    for (int i = 0; i < grid->note_count; i++)
        fprintf(stream, "\n%s\n", escape_markdown(grid->notes[i], grid->arena));
}

/* A percent sign goes under its heading, which keeps a table of rates within the page. */
static void write_latex_headings(const Grid *grid, FILE *stream) {
    for (int i = 0; i < grid->column_count; i++) {
        const char *heading = escape_latex(grid->columns[i].heading, grid->arena);
        int length = (int)strlen(heading) - (int)strlen(" \\%");
        if (length > 0 && strcmp(heading + length, " \\%") == 0)
            fprintf(stream, "\\shortstack[r]{%.*s\\\\(\\%%)}", length, heading);
        else
            fputs(heading, stream);
        fputs(i + 1 < grid->column_count ? " & " : " \\\\\n", stream);
    }
}

/* With true minus signs. */
static const char *escape_latex_cell(const char *text, Arena *arena) {
    text = escape_latex(text, arena);
    for (int i = 0; text[i]; i++)
        if (text[i] == '-' && isdigit((unsigned char)text[i + 1]) && (i == 0 || text[i - 1] == ' '))
            text = arena_printf(arena, "%.*s$-$%s", i, text, text + i + 1);
    return text;
}

/* A table wider than the line is scaled if graphicx is loaded, and else takes smaller type. */
static const char LATEX_START[] = "% Needs \\usepackage{booktabs}\n"
                                  "\\begingroup\\footnotesize\\setlength{\\tabcolsep}{3pt}\n"
                                  "\\def\\resulttable{\\begin{tabular}{@{}";
static const char LATEX_END[] =
    "\\bottomrule\n\\end{tabular}}\n"
    "\\sbox0{\\resulttable}\n"
    "\\ifdefined\\resizebox\n"
    "\\ifdim\\wd0>\\linewidth\\sbox0{\\resizebox{\\linewidth}{!}{\\resulttable}}\\fi\n"
    "\\else\n"
    "\\ifdim\\wd0>\\linewidth\\sbox0{\\scriptsize\\resulttable}\\fi\n"
    "\\ifdim\\wd0>\\linewidth\\sbox0{\\tiny\\resulttable}\\fi\n"
    "\\fi\\noindent\\usebox0\n";

static void write_latex(const Grid *grid, FILE *stream) {
    const Layout layout = {escape_latex_cell, "", " & ", " \\\\"};
    const int *widths = column_widths(grid, layout.escape);
    fputs(LATEX_START, stream);
    for (int i = 0; i < grid->column_count; i++)
        putc(grid->columns[i].numeric ? 'r' : 'l', stream);
    fputs("@{}}\n\\toprule\n", stream);
    write_latex_headings(grid, stream);
    fputs("\\midrule\n", stream);
    for (const GridRow *row = grid->rows; is_row(grid, row); row++) {
        fputs(has_rule_above(grid, row) ? "\\midrule\n" : "", stream);
        if (row->title)
            fprintf(stream, "\\multicolumn{%d}{@{}l}{\\emph{%s}} \\\\\n", grid->column_count,
                    escape_latex(row->title, grid->arena));
        else
            write_aligned(grid, row, layout, widths, stream);
    }
    fputs(LATEX_END, stream);
    for (int i = 0; i < grid->note_count; i++)
        fprintf(stream, "\\par\\smallskip\\noindent %s\n",
                escape_latex(grid->notes[i], grid->arena));
    fputs("\\par\\endgroup\n", stream);
}

static void write_html_row(const Grid *grid, const GridRow *row, FILE *stream) {
    const char *tag = row ? "td" : "th";
    fputs(row && row->starts_group ? "<tr class=\"group\">" : "<tr>", stream);
    if (row && row->title)
        fprintf(stream, "<th colspan=\"%d\">%s</th>", grid->column_count,
                escape_html(row->title, grid->arena));
    else
        for (int i = 0; i < grid->column_count; i++)
            fprintf(stream, "<%s%s>%s</%s>", tag,
                    grid->columns[i].numeric ? " class=\"number\"" : "",
                    escape_html(text_at(grid, row, i), grid->arena), tag);
    fputs("</tr>\n", stream);
}

static void write_html(const Grid *grid, FILE *stream) {
    fputs("<table>\n<thead>\n", stream);
    write_html_row(grid, NULL, stream);
    fputs("</thead>\n<tbody>\n", stream);
    for (const GridRow *row = grid->rows; is_row(grid, row); row++)
        write_html_row(grid, row, stream);
    fputs("</tbody>\n</table>\n", stream);
    for (int i = 0; i < grid->note_count; i++)
        fprintf(stream, "<p class=\"note\">%s</p>\n", escape_html(grid->notes[i], grid->arena));
}

static void write_csv_row(const Grid *grid, const GridRow *row, FILE *stream) {
    for (int i = 0; i < grid->column_count; i++) {
        if (row && grid->columns[i].numeric)
            fputs(text_at(grid, row, i), stream);
        else
            csv_put_text(stream, text_at(grid, row, i));
        putc(i + 1 < grid->column_count ? ',' : '\n', stream);
    }
}

static void write_csv(const Grid *grid, FILE *stream) {
    write_csv_row(grid, NULL, stream);
    for (const GridRow *row = grid->rows; is_row(grid, row); row++)
        write_csv_row(grid, row, stream);
}

static const char *json_value(const Grid *grid, const GridRow *row, int column) {
    const char *text = text_at(grid, row, column);
    return !*text ? "null" : grid->columns[column].numeric ? text : escape_json(text, grid->arena);
}

static void write_json(const Grid *grid, FILE *stream) {
    putc('[', stream);
    for (const GridRow *row = grid->rows; is_row(grid, row); row++) {
        fputs(row > grid->rows ? ",\n  {" : "\n  {", stream);
        for (int i = 0; i < grid->column_count; i++)
            fprintf(stream, "%s%s: %s", i ? ", " : "",
                    escape_json(grid->columns[i].heading, grid->arena), json_value(grid, row, i));
        putc('}', stream);
    }
    fputs("\n]\n", stream);
}

void grid_write(const Grid *grid, GridFormat format, FILE *stream) {
    static void (*const writers[])(const Grid *, FILE *) = {
        [GRID_TEXT] = write_text,         [GRID_CSV] = write_csv,     [GRID_JSON] = write_json,
        [GRID_MARKDOWN] = write_markdown, [GRID_LATEX] = write_latex, [GRID_HTML] = write_html};
    Arena scratch = {0};
    Grid copy = *grid;
    copy.arena = &scratch;
    writers[format](&copy, stream);
    arena_free(&scratch);
}
