/* Each system's EER as a dot with its interval. Systems keep their places from panel to panel. */
#include "core/escape.h"
#include "eval/plot/kinds.h"

#include <math.h>
#include <string.h>

static const double ROW_HEIGHT = 14; /* points */

typedef struct {
    const Result **rows;
    const char **labels;
    int count;
} Order;

/* As labels, since gnuplot reads the text of a tick as a format. */
static void name_rows(Figure *figure, Order order) {
    for (int i = 0; i < order.count; i++)
        figure_set(figure, "label %s at graph 0, first %d right offset -0.7, 0",
                   escape_gnuplot(order.labels[i], figure->arena), i + 1);
}

static void draw_panel(const Drawing *drawing, const Block *block, Order order) {
    Figure *figure = drawing->figure;
    figure_panel(figure, block->title);
    figure_data(figure, block->title, "row from the top, EER %, its interval's low and high end");
    const Result **rows = NEW(drawing->arena, const Result *, order.count);
    int count = 0;
    for (int i = 0; i < order.count; i++) {
        const System *system = order.rows[i]->system;
        rows[count] = block_find(block, system->enhancer, system->matcher);
        if (!rows[count])
            continue;
        fprintf(figure->data, "# %s\n", escape_terminal(system->label, drawing->arena));
        put_eer(figure, i + 1, rows[count++]);
    }
    set_eer_axis(figure, 'x', rows, count);
    if (figure_at_left(figure))
        name_rows(figure, order);
    figure_draw(figure, "using 3:1:($4 - $3):(0) with vectors nohead %s",
                line_style(0, drawing->arena));
    figure_draw(figure, "using 2:1 with points %s", marker_style(0, drawing->arena));
}

bool draw_intervals(const Drawing *drawing, Error *error) {
    Order order;
    order.rows = drawing_order(drawing, &order.count);
    order.labels = NEW(drawing->arena, const char *, order.count);
    FigureLayout layout = {.panels = drawing->block_count,
                           .panel_height = ROW_HEIGHT * (order.count + 1),
                           .x_label = "EER (%), with its 95% interval"};
    for (int i = 0; i < order.count; i++) {
        const Result *row = order.rows[i];
        order.labels[i] = arena_printf(drawing->arena, "%s%s", marked_label(drawing, row->system),
                                       row->state == INTERVAL_KNOWN ? "" : " [no interval]");
        layout.tic_width = fmax(layout.tic_width, text_width(order.labels[i]) - 3 * FONT_POINTS);
    }
    if (!figure_begin(drawing->figure, layout, error))
        return false;
    figure_set(drawing->figure, "yrange [%d:0]", order.count + 1);
    figure_set(drawing->figure, "ytics 1, 1, %d format '' scale 0", order.count);
    for (int i = 0; i < drawing->block_count; i++)
        draw_panel(drawing, &drawing->blocks[i], order);
    return true;
}
