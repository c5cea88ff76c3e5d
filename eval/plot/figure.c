#include "eval/plot/figure.h"

#include "core/escape.h"
#include "core/numeric.h"

#include <stdarg.h>

enum { MOST_PANELS = 400, LONG_LEGEND = 4 };
static const double MOST_WIDENING = 1.4;

/* A lone panel fills a column of a paper; several are smaller. */
static const double LONE_WIDTH = 290, LONE_HEIGHT = 210, SHARED_WIDTH = 165, SHARED_HEIGHT = 125;
static const double LINE = 13, TICS_WIDTH = 34, RIGHT_MARGIN = 14;
static const double ABOVE_PANEL = 20, BELOW_PANEL = 20, SAMPLE_WIDTH = 34, LEGEND_GAP = 12;

/* The first seven are Okabe and Ito's, which colour-blind readers can tell apart. */
static const char *const COLOURS[] = {"0072b2", "d55e00", "009e73", "000000", "cc79a7", "e69f00",
                                      "56b4e9", "882255", "777777", "332288", "999933", "44aa99"};
static const char *const DASHES[] = {"1", "(8,4)", "(2,2)", "(10,3,2,3)", "(4,4)"};
static const int MARKERS[] = {7, 4, 9, 12, 2, 11, 6, 5, 8, 13, 1, 10, 3};

const char *colour_style(int style, Arena *arena) {
    return arena_printf(arena, "lc rgb '#%s'", COLOURS[style % COUNT_OF(COLOURS)]);
}

const char *line_style(int style, Arena *arena) {
    return arena_printf(arena, "%s lw 1.3 dt %s", colour_style(style, arena),
                        DASHES[style % COUNT_OF(DASHES)]);
}

const char *marker_style(int style, Arena *arena) {
    return arena_printf(arena, "%s pt %d ps marker", colour_style(style, arena),
                        MARKERS[style % COUNT_OF(MARKERS)]);
}

double text_width(const char *text) {
    return 0.6 * FONT_POINTS * text_length(text);
}

void figure_set(Figure *figure, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("set ", figure->script);
    vfprintf(figure->script, format, values);
    putc('\n', figure->script);
    va_end(values);
}

/* From the top left corner. */
static const char *place(const Figure *figure, double x, double y) {
    return arena_printf(figure->arena, "screen %.4f, screen %.4f", x / figure->width,
                        1 - y / figure->height);
}

static void put_text(Figure *figure, const char *text, double x, double y, const char *how) {
    figure_set(figure, "label %s at %s %s", escape_gnuplot(text, figure->arena),
               place(figure, x, y), how);
}

/* Centred, and smaller if it would be longer than its room. */
static void put_fitted(Figure *figure, const char *text, double x, double y, double room,
                       const char *how) {
    double size = FONT_POINTS * fmin(1, room / fmax(text_width(text), 1));
    put_text(figure, text, x, y,
             arena_printf(figure->arena, "center font ',%.1f' %s", fmax(size, 1), how));
}

static double left_margin(const FigureLayout *layout) {
    return LINE + (layout->y_label ? 4 : 0) + layout->tic_width;
}

static double cell_height(const FigureLayout *layout) {
    return ABOVE_PANEL + layout->panel_height + BELOW_PANEL;
}

static double entry_width(const FigureLayout *layout) {
    double widest = 0;
    for (int i = 0; i < layout->legend_count; i++)
        widest = fmax(widest, text_width(layout->legend[i].label));
    return SAMPLE_WIDTH + widest + LEGEND_GAP;
}

/* A long legend may widen a figure a little to get a second column. */
static double width_with_legend(const FigureLayout *layout, double width) {
    double one = entry_width(layout) + LINE + 1, two = one + entry_width(layout);
    return fmax(width,
                layout->legend_count > LONG_LEGEND && two < MOST_WIDENING * width ? two : one);
}

static int legend_rows(const Figure *figure) {
    int columns = (int)((figure->width - LINE) / entry_width(&figure->layout));
    return divide_up(figure->layout.legend_count, max_int(columns, 1));
}

static void draw_legend(Figure *figure, double top) {
    const FigureLayout *layout = &figure->layout;
    int rows = legend_rows(figure), columns = divide_up(layout->legend_count, rows);
    double width = entry_width(layout), left = (figure->width - columns * width + LEGEND_GAP) / 2;
    for (int i = 0; i < layout->legend_count; i++) {
        int style = layout->legend[i].style, column = i / rows;
        double x = left + column * width, y = top + (i % rows + 0.5) * LINE;
        double sample = SAMPLE_WIDTH - 5;
        figure_set(figure, "arrow from %s to %s nohead %s", place(figure, x, y),
                   place(figure, x + sample, y), line_style(style, figure->arena));
        if (layout->legend_markers)
            figure_set(figure, "label '' at %s point %s front", place(figure, x + sample / 2, y),
                       marker_style(style, figure->arena));
        put_text(figure, layout->legend[i].label, x + SAMPLE_WIDTH, y, "left");
    }
}

/* What belongs to the whole figure is drawn with the first panel. */
static void draw_frame(Figure *figure, double bottom) {
    const FigureLayout *layout = &figure->layout;
    double left = left_margin(layout) + TICS_WIDTH;
    if (figure->title)
        put_text(figure, figure->title, figure->width / 2, LINE, "center font ',11'");
    put_text(figure, layout->x_label, (left + figure->width - RIGHT_MARGIN) / 2, bottom + LINE / 2,
             "center");
    if (layout->y_label)
        put_fitted(figure, layout->y_label, 0.75 * LINE, (figure->top + bottom) / 2,
                   bottom - figure->top, "rotate by 90");
    if (layout->legend_count > 0)
        draw_legend(figure, bottom + 1.5 * LINE);
}

bool figure_begin(Figure *figure, FigureLayout layout, Error *error) {
    if (layout.panels > MOST_PANELS)
        return MISUSE(error, "that is %d panels, and a figure holds %d; choose datasets or methods",
                      layout.panels, MOST_PANELS);
    bool lone = layout.panels == 1;
    if (!layout.columns)
        layout.columns = layout.panels <= 3 ? layout.panels : (int)ceil(sqrt(layout.panels));
    if (layout.panel_height == 0)
        layout.panel_height = lone ? LONE_HEIGHT : SHARED_HEIGHT;
    figure->layout = layout;
    double margins = left_margin(&layout) + RIGHT_MARGIN;
    figure->width = margins + layout.columns * (TICS_WIDTH + (lone ? LONE_WIDTH : SHARED_WIDTH));
    figure->width = width_with_legend(&layout, figure->width);
    figure->panel_width = (figure->width - margins) / layout.columns - TICS_WIDTH;
    figure->top = figure->title ? 1.5 * LINE : 0;
    double bottom = figure->top + divide_up(layout.panels, layout.columns) * cell_height(&layout);
    figure->height = bottom + (2 + legend_rows(figure)) * LINE;
    fputs("set multiplot\n"
          "unset key\n"
          "set clip two\n"
          "set border lw 0.7\n"
          "set tics nomirror scale 0.5, 0.25\n"
          "set xtics offset 0, 0.3\n"
          "set ytics offset 0.4, 0\n"
          "set grid back lt 1 lw 0.5 lc rgb '#dddddd'\n",
          figure->script);
    draw_frame(figure, bottom);
    return true;
}

static void end_panel(Figure *figure) {
    if (figure->plotting)
        fputs("\nunset label\nunset arrow\n", figure->script);
    figure->plotting = false;
}

bool figure_at_left(const Figure *figure) {
    return (figure->panels_begun - 1) % figure->layout.columns == 0;
}

void figure_panel(Figure *figure, const char *title) {
    const FigureLayout *layout = &figure->layout;
    end_panel(figure);
    int row = figure->panels_begun / layout->columns;
    int column = figure->panels_begun++ % layout->columns;
    double left = left_margin(layout) + TICS_WIDTH + column * (TICS_WIDTH + figure->panel_width);
    double top = figure->top + row * cell_height(layout) + ABOVE_PANEL;
    putc('\n', figure->script);
    figure_set(figure, "margins at screen %.4f, at screen %.4f, at screen %.4f, at screen %.4f",
               left / figure->width, (left + figure->panel_width) / figure->width,
               1 - (top + layout->panel_height) / figure->height, 1 - top / figure->height);
    put_fitted(figure, title, left + figure->panel_width / 2, top - 0.6 * LINE,
               figure->panel_width + 2 * RIGHT_MARGIN, "");
}

void figure_data(Figure *figure, const char *subject, const char *columns) {
    fprintf(figure->data, "%s# %d: %s\n# %s\n", figure->data_blocks ? "\n\n" : "",
            figure->data_blocks, escape_terminal(subject, figure->arena), columns);
    figure->data_blocks++;
}

void figure_draw(Figure *figure, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(figure->script, "%s data index %d ", figure->plotting ? ", \\\n    " : "plot",
            figure->data_blocks - 1);
    vfprintf(figure->script, format, values);
    va_end(values);
    figure->plotting = true;
}

void figure_end(Figure *figure) {
    end_panel(figure);
    fputs("unset multiplot\n", figure->script);
}
