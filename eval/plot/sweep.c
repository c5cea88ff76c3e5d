/* EER against one parameter of an enhancer, with a line for each choice of everything else. */
#include "core/escape.h"
#include "enhance/enhancer.h"
#include "eval/plot/kinds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How far apart lines are set, as a share of the axis, so that their intervals do not overlap. */
static const double LINE_SPACING = 0.008;

typedef struct {
    const System *system;
    double value;
    int line;
} Point;

typedef struct {
    const char *parameter;
    Point *points; /* by value */
    LegendEntry *lines;
    int point_count, line_count;
} Sweep;

/* A set stands on an axis only if it has one member. */
static bool axis_value(const Param *param, double stored, double *value) {
    *value = param->kind == PARAM_SET ? log2(stored) : stored;
    return param->kind != PARAM_SET || *value == floor(*value);
}

static int line_named(Sweep *sweep, const char *label, Arena *arena) {
    for (int i = 0; i < sweep->line_count; i++)
        if (strcmp(sweep->lines[i].label, label) == 0)
            return i;
    LegendEntry line = {label, sweep->line_count};
    *APPEND(arena, sweep->lines, sweep->line_count) = line;
    return line.style;
}

static void add_system(Sweep *sweep, const System *system, Arena *arena) {
    EnhancerSpec spec, plain;
    Error not_built_in;
    if (!enhancer_parse(system->enhancer, &spec, &not_built_in) ||
        !enhancer_parse(spec.enhancer->method.name, &plain, &not_built_in))
        return;
    const Method *method = &spec.enhancer->method;
    for (int i = 0; i < param_count(method); i++) {
        Point point = {.system = system};
        if (strcmp(method->params[i].name, sweep->parameter) != 0 ||
            !axis_value(&method->params[i], spec.settings.values[i], &point.value))
            continue;
        spec.settings.values[i] = plain.settings.values[i];
        const char *rest = spec_shortest(method, &spec.settings, arena);
        point.line =
            line_named(sweep, arena_printf(arena, "%s / %s", rest, system->matcher), arena);
        *APPEND(arena, sweep->points, sweep->point_count) = point;
    }
}

static int by_value(const void *a, const void *b) {
    const Point *x = a, *y = b;
    return x->value != y->value ? (x->value < y->value ? -1 : 1) : x->line - y->line;
}

static Sweep sweep_of(const Results *results, const char *parameter, Arena *arena) {
    Sweep sweep = {.parameter = parameter};
    for (int i = 0; i < results->system_count; i++)
        add_system(&sweep, &results->systems[i], arena);
    if (sweep.point_count > 1)
        qsort(sweep.points, (size_t)sweep.point_count, sizeof(Point), by_value);
    return sweep;
}

static bool varies(const Sweep *sweep) {
    return sweep->point_count > sweep->line_count;
}

/* One for each name of a parameter that varies. */
static Sweep *find_sweeps(const Results *results, Arena *arena, int *count) {
    Sweep *sweeps = NULL;
    *count = 0;
    for (int enhancer = 0; enhancer < enhancer_count(); enhancer++) {
        const Method *method = &enhancer_at(enhancer)->method;
        for (int i = 0; i < param_count(method); i++) {
            Sweep sweep = sweep_of(results, method->params[i].name, arena);
            bool wanted = varies(&sweep);
            for (int j = 0; j < *count; j++)
                wanted &= strcmp(sweeps[j].parameter, sweep.parameter) != 0;
            if (wanted)
                *APPEND(arena, sweeps, *count) = sweep;
        }
    }
    return sweeps;
}

bool results_are_sweep(const Results *results, Arena *arena) {
    int count;
    const Sweep *sweeps = find_sweeps(results, arena, &count);
    return count == 1 && sweeps->point_count == results->system_count &&
           sweeps->point_count >= 3 * sweeps->line_count;
}

static bool choose_sweep(const Drawing *drawing, Sweep *sweep, Error *error) {
    const char *wanted = drawing->plot->parameter, *names = "";
    int count;
    const Sweep *sweeps = find_sweeps(drawing->results, drawing->arena, &count);
    for (int i = 0; i < count; i++) {
        *sweep = sweeps[i];
        if (wanted ? strcmp(wanted, sweep->parameter) == 0 : count == 1)
            return true;
        names = text_listed(names, sweep->parameter, drawing->arena);
    }
    if (count == 0)
        return MISUSE(error, "no parameter varies among these results; run a sweep first, as with "
                             "--enhancer facet:rho=0..4");
    return MISUSE(error, "choose with --against one of the parameters that vary: %s", names);
}

static const Result *row_at(const Block *block, Point point) {
    return block_find(block, point.system->enhancer, point.system->matcher);
}

static void draw_line(const Drawing *drawing, const Sweep *sweep, const Block *block, int line,
                      double span) {
    Figure *figure = drawing->figure;
    int drawn = 0;
    for (const Point *point = sweep->points; point < sweep->points + sweep->point_count; point++) {
        const Result *row = point->line == line ? row_at(block, *point) : NULL;
        if (row && drawn++ == 0)
            figure_data(
                figure,
                arena_printf(drawing->arena, "%s, %s", block->title, sweep->lines[line].label),
                "parameter, EER %, its interval's low and high end");
        if (row)
            put_eer(figure, point->value, row);
    }
    if (!drawn)
        return;
    const char *x = arena_printf(drawing->arena, "($1 + %g)",
                                 (line - (sweep->line_count - 1) / 2.0) * LINE_SPACING * span);
    const char *style = line_style(line, drawing->arena);
    figure_draw(figure, "using %s:3:(0):($4 - $3) with vectors nohead %s lw 0.6", x,
                colour_style(line, drawing->arena));
    figure_draw(figure, "using %s:2 with lines %s", x, style);
    figure_draw(figure, "using %s:2 with points %s", x, marker_style(line, drawing->arena));
}

/* A line carries the marks of all its points. */
static void mark_lines(const Drawing *drawing, const Sweep *sweep) {
    for (int line = 0; line < sweep->line_count; line++) {
        Marks marks = {0};
        for (int i = 0; i < sweep->point_count; i++)
            if (sweep->points[i].line == line)
                marks_add(&marks, drawing, sweep->points[i].system);
        sweep->lines[line].label = with_marks(sweep->lines[line].label, marks, drawing->arena);
    }
}

static void set_parameter_axis(Figure *figure, const Sweep *sweep, double span) {
    double first = sweep->points[0].value, step = tic_step(span);
    double margin = span * (0.04 + LINE_SPACING * sweep->line_count / 2);
    bool whole = true;
    for (int i = 0; i < sweep->point_count; i++)
        whole &= sweep->points[i].value == floor(sweep->points[i].value);
    figure_set(figure, "xrange [%g:%g]", first - margin, first + span + margin);
    figure_set(figure, "xtics %g", whole ? fmax(step, 1) : step);
}

static int rows_in(const Sweep *sweep, const Block *block, const Result **rows) {
    int count = 0;
    for (int i = 0; i < sweep->point_count; i++) {
        rows[count] = row_at(block, sweep->points[i]);
        count += rows[count] != NULL;
    }
    return count;
}

bool draw_sweep(const Drawing *drawing, Error *error) {
    Sweep sweep;
    if (!choose_sweep(drawing, &sweep, error))
        return false;
    mark_lines(drawing, &sweep);
    const Result **rows = NEW(drawing->arena, const Result *, sweep.point_count);
    FigureLayout layout = {.x_label = sweep.parameter,
                           .y_label = "EER (%), with its 95% interval",
                           .legend = sweep.lines,
                           .legend_count = sweep.line_count,
                           .legend_markers = true};
    for (int i = 0; i < drawing->block_count; i++)
        layout.panels += rows_in(&sweep, &drawing->blocks[i], rows) > 0;
    if (layout.panels == 0)
        return MISUSE(error, "the sweep of %s has no mean over datasets", sweep.parameter);
    if (!figure_begin(drawing->figure, layout, error))
        return false;
    double span = sweep.points[sweep.point_count - 1].value - sweep.points[0].value;
    set_parameter_axis(drawing->figure, &sweep, span);
    for (const Block *block = drawing->blocks; block < drawing->blocks + drawing->block_count;
         block++) {
        int count = rows_in(&sweep, block, rows);
        if (count == 0)
            continue;
        figure_panel(drawing->figure, block->title);
        set_eer_axis(drawing->figure, 'y', rows, count);
        for (int line = 0; line < sweep.line_count; line++)
            draw_line(drawing, &sweep, block, line, span);
    }
    return true;
}
