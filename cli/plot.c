#include "eval/plot/plot.h"
#include "cli/selection.h"

static const Option output_option = {.name = "output",
                                     .letter = 'o',
                                     .value = "FILE",
                                     .required = true,
                                     .help = "the picture: .png, .svg or .pdf"};
static const Option against_option = {
    .name = "against", .value = "PARAMETER", .help = "plot the EER against this swept parameter"};
static const Option means_option = {.name = "means", .help = "only the mean over datasets"};
static const Option title_option = {.name = "title", .value = "TEXT", .help = "a heading"};
static const Option keep_option = {
    .name = "keep", .help = "also write the data and the gnuplot script, as FILE.dat and FILE.gp"};

static bool read_plot(const Arguments *arguments, Plot *plot, Error *error) {
    static const char *const kinds[] = {"roc", "det", "scores", "rates", "eer", "sweep", NULL};
    int kind;
    if (!word_choice("plot", operand_at(arguments, 0), kinds, &kind, error))
        return false;
    *plot =
        (Plot){(PlotKind)kind, option_text(arguments, &title_option),
               option_text(arguments, &against_option), option_count(arguments, &means_option) > 0};
    if (plot->parameter && kind != PLOT_EER && kind != PLOT_SWEEP)
        return MISUSE(error, "--against goes with eer or sweep");
    if (plot->means_only && (kind == PLOT_SCORES || kind == PLOT_RATES))
        return MISUSE(error, "%s has no mean, as each dataset has its own scores", kinds[kind]);
    return true;
}

static bool draw(const Arguments *arguments, Db *db, Plot plot, Arena *arena, Error *error) {
    Results results;
    if (!selected_results(arguments, db, arena, &results, error))
        return false;
    if (plot.kind == PLOT_EER && (plot.parameter || results_are_sweep(&results, arena)))
        plot.kind = PLOT_SWEEP;
    print_notes(&results, arena);
    return plot_write(db, &results, &plot, option_text(arguments, &output_option),
                      option_count(arguments, &keep_option) > 0, arena, error);
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    Plot plot;
    PlotFormat format;
    Db *db = NULL;
    bool ok = read_plot(arguments, &plot, error) &&
              plot_format_of(option_text(arguments, &output_option), &format, error) &&
              open_for_reading(arguments, &db, error) && draw(arguments, db, plot, arena, error);
    db_close(db);
    return ok;
}

const Command plot_command = {
    .name = "plot",
    .operands = "roc|det|scores|rates|eer|sweep",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "draw curves, score distributions or intervals with gnuplot",
    .details = "roc is genuine acceptance against FMR, and det is FNMR against FMR on "
               "normal-deviate axes. eer shows each method's EER with its interval, and sweep "
               "shows it against a parameter, as does eer if the results are nothing but a sweep. "
               "These have a panel for each dataset and one for the mean.\n\n"
               "scores shows the genuine and impostor distributions, and rates shows FMR and FNMR "
               "against the threshold, with a panel for each method on each dataset.",
    .example = "ridgebench plot roc -o roc.png\n"
               "ridgebench plot det --dataset 'fvc*' --means -o det.pdf --keep\n"
               "ridgebench plot eer --enhancer facet:rho=0..4 -o rho.svg",
    .options = {&db_option, &output_option, FILTER_OPTIONS, &means_option, &against_option,
                &title_option, &keep_option, &threads_option},
    .run = run,
};
