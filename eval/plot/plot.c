#include "eval/plot/plot.h"

#include "core/escape.h"
#include "core/numeric.h"
#include "core/process.h"
#include "eval/plot/kinds.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { GNUPLOT_SECONDS = 300, MOST_PICTURE_BYTES = 1 << 30 };

/* A PNG has 300 dpi, or less where it would pass this many pixels. */
static const double PIXELS_PER_POINT = 300 / 72.0, MOST_PIXELS = 6e6, FEWEST_PIXELS_PER_POINT = 1.5;

static const char *const EXTENSIONS[] = {
    [PLOT_PNG] = "png", [PLOT_SVG] = "svg", [PLOT_PDF] = "pdf"};

/* A figure, but for its format and the names of its files. */
typedef struct {
    const char *commands, *data;
    double width, height;
} Sketch;

static bool draw(Drawing *drawing, Error *error) {
    static bool (*const kinds[])(const Drawing *, Error *) = {
        [PLOT_ROC] = draw_tradeoff,   [PLOT_DET] = draw_tradeoff,  [PLOT_SCORES] = draw_by_score,
        [PLOT_RATES] = draw_by_score, [PLOT_EER] = draw_intervals, [PLOT_SWEEP] = draw_sweep};
    const Results *results = drawing->results;
    PlotKind kind = drawing->plot->kind;
    bool means =
        drawing->plot->means_only && results->means && kind != PLOT_SCORES && kind != PLOT_RATES;
    drawing->blocks = means ? results->means : results->blocks;
    drawing->block_count = means ? 1 : results->block_count;
    if (!kinds[kind](drawing, error))
        return false;
    figure_end(drawing->figure);
    return true;
}

static const char *close_into(FILE *stream, char *const *text, Arena *arena) {
    fclose(stream);
    const char *copy = arena_printf(arena, "%s", *text);
    free(*text);
    return copy;
}

static bool sketch_plot(Db *db, const Results *results, const Plot *plot, Arena *arena,
                        Sketch *sketch, Error *error) {
    char *commands, *data;
    size_t commands_size, data_size;
    Figure figure = {arena, open_memstream(&commands, &commands_size),
                     open_memstream(&data, &data_size), .title = plot->title};
    bool ok = draw(&(Drawing){db, results, plot, .figure = &figure, .arena = arena}, error);
    *sketch = (Sketch){close_into(figure.script, &commands, arena),
                       close_into(figure.data, &data, arena), figure.width, figure.height};
    return ok;
}

/* Each terminal has its own idea of a point of type, of a line and of a marker. */
static const char *terminal_for(const Sketch *sketch, PlotFormat format, Arena *arena) {
    double width = sketch->width, height = sketch->height;
    const char *common =
        arena_printf(arena, "noenhanced font 'Helvetica,%d' background '#ffffff'", FONT_POINTS);
    if (format == PLOT_PDF)
        return arena_printf(arena,
                            "pdfcairo %s size %.2fin, %.2fin fontscale 0.75 linewidth 1.6 "
                            "dashlength 1.5\nmarker = 0.7",
                            common, width / 72, height / 72);
    if (format == PLOT_SVG)
        return arena_printf(
            arena,
            "svg %s size %.0f, %.0f fontscale 1.5 linewidth 1.5 dashlength 1.5\nmarker = 1.1",
            common, 1.5 * width, 1.5 * height);
    double scale =
        fmax(fmin(sqrt(MOST_PIXELS / width / height), PIXELS_PER_POINT), FEWEST_PIXELS_PER_POINT);
    return arena_printf(
        arena,
        "pngcairo %s size %.0f, %.0f fontscale %.3f linewidth %.3f dashlength 2\nmarker = %.3f",
        common, scale * width, scale * height, 0.75 * scale, scale, 0.85 * scale);
}

static bool write_text(const char *stem, const char *extension, const char *text, Arena *arena,
                       Error *error) {
    return file_write(arena_printf(arena, "%s.%s", stem, extension),
                      (Bytes){(const uint8_t *)text, strlen(text)}, arena, error);
}

/* Names start with ./ because to gnuplot one that starts with < or | is a command. */
static bool write_sources(const Sketch *sketch, PlotFormat format, const char *picture,
                          Arena *arena, Error *error) {
    const char *stem =
        arena_printf(arena, "%.*s", (int)(path_extension(picture) - 1 - picture), picture);
    const char *script = arena_printf(
        arena,
        "# Run gnuplot on this file, in its folder.\n"
        "set encoding utf8\nset terminal %s\nset output %s\ndata = %s\n\n%s",
        terminal_for(sketch, format, arena),
        escape_gnuplot(arena_printf(arena, "./%s", path_name(picture)), arena),
        escape_gnuplot(arena_printf(arena, "./%s.dat", path_name(stem)), arena), sketch->commands);
    return write_text(stem, "dat", sketch->data, arena, error) &&
           write_text(stem, "gp", script, arena, error);
}

static bool run_gnuplot(const char *folder, Arena *arena, Error *error) {
    const char *const arguments[] = {"gnuplot", "--default-settings", "figure.gp", NULL};
    ProcessResult result;
    if (process_run(&(Process){arguments, folder, .seconds = GNUPLOT_SECONDS}, arena, &result,
                    error))
        return true;
    if (result.ending == PROCESS_NOT_STARTED && result.status == ENOENT)
        return FAIL(error, "plots need gnuplot, which is not installed; on Debian or Ubuntu, run "
                           "`sudo apt-get install gnuplot-nox`. Tables work without it");
    return false;
}

/* gnuplot does not notice a failed write. */
static bool is_whole(Bytes picture, PlotFormat format) {
    static const char *const endings[] = {
        [PLOT_PNG] = "IEND", [PLOT_SVG] = "</svg>", [PLOT_PDF] = "%%EOF"};
    const size_t tail = 16;
    return picture.size >= tail && memmem(picture.data + picture.size - tail, tail, endings[format],
                                          strlen(endings[format]));
}

static bool render(const Sketch *sketch, PlotFormat format, Arena *arena, Bytes *picture,
                   Error *error) {
    const char *folder;
    if (!folder_make_temporary(arena, &folder, error))
        return false;
    const char *path = arena_printf(arena, "%s/figure.%s", folder, EXTENSIONS[format]);
    bool ok = write_sources(sketch, format, path, arena, error) &&
              run_gnuplot(folder, arena, error) &&
              file_read(path, MOST_PICTURE_BYTES, arena, picture, error) &&
              (is_whole(*picture, format) ||
               FAIL(error, "gnuplot left the picture unfinished; is the disk of %s full?", folder));
    folder_remove(folder);
    return ok;
}

bool plot_render(Db *db, const Results *results, const Plot *plot, PlotFormat format, Arena *arena,
                 Bytes *picture, Error *error) {
    Sketch sketch;
    return sketch_plot(db, results, plot, arena, &sketch, error) &&
           render(&sketch, format, arena, picture, error);
}

bool plot_format_of(const char *path, PlotFormat *format, Error *error) {
    for (*format = PLOT_PNG; *format <= PLOT_PDF; ++*format)
        if (strcasecmp(path_extension(path), EXTENSIONS[*format]) == 0)
            return true;
    return MISUSE(error, "%s: the name of a plot must end in .png, .svg or .pdf", path);
}

bool plot_write(Db *db, const Results *results, const Plot *plot, const char *path, bool keep,
                Arena *arena, Error *error) {
    PlotFormat format;
    Sketch sketch;
    Bytes picture;
    return plot_format_of(path, &format, error) &&
           sketch_plot(db, results, plot, arena, &sketch, error) &&
           (!keep || write_sources(&sketch, format, path, arena, error)) &&
           render(&sketch, format, arena, &picture, error) &&
           file_write(path, picture, arena, error);
}
