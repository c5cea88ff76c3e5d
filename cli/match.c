#include "cli/help.h"
#include "cli/inputs.h"
#include "eval/overlay.h"

static const Option matcher_option = {.name = "matcher",
                                      .value = "NAME",
                                      .initial = DEFAULT_MATCHER,
                                      .help = "the matcher; 'ridgebench list' shows them"};

static const Option overlay_option = {
    .name = "overlay",
    .value = "FILE.png",
    .help = "draw the two prints side by side, with their paired minutiae joined"};

/* The two prints, at the working scale. */
typedef struct {
    Image greys[2];
    Template templates[2];
} Couple;

static bool read_couple(const Arguments *arguments, Arena *arena, Couple *couple, Error *error) {
    EnhancerSpec spec;
    Image originals[2];
    double scale;
    if (!option_enhancer(arguments, &spec, error) ||
        !inputs_read_loose(arguments, arena, originals, &scale, error))
        return false;
    for (int i = 0; i < 2; i++) {
        Specimen specimen = specimen_of(originals[i], scale, NULL, arena);
        specimen_enhance(&specimen, &spec, NULL, arena);
        specimen_extract(&specimen, NULL, arena);
        if (!specimen.has_print)
            return FAIL(error, "%s: no fingerprint found", operand_at(arguments, i));
        if (!specimen.matchable)
            return FAIL(error, "%s: too few minutiae to match (%d)", operand_at(arguments, i),
                        specimen.template.count);
        couple->greys[i] = specimen.print.grey;
        couple->templates[i] = specimen.template;
    }
    return true;
}

static void print_result(const Matcher *matcher, float score, const Couple *couple, int paired,
                         Arena *arena) {
    printf("score: %g\n", score);
    printf("minutiae: %d and %d, of which %d were paired\n", couple->templates[0].count,
           couple->templates[1].count, paired);
    const char *meaning = matcher->explain ? matcher->explain(score, arena) : NULL;
    int column = printf("meaning: ");
    print_wrapped(meaning ? meaning
                          : "Higher is more alike. For the error rates at a threshold, 'run' this "
                            "matcher on a dataset from the same sensor and 'plot rates'.",
                  column, column);
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    const Matcher *matcher;
    Couple couple;
    if (!matcher_find(option_text(arguments, &matcher_option), &matcher, error) ||
        !inputs_check_png(arguments, &overlay_option, error) ||
        !inputs_check_kept(arguments, &overlay_option, arena, error) ||
        !read_couple(arguments, arena, &couple, error))
        return false;
    const Prepared *first = matcher->prepare(&couple.templates[0], arena);
    const Prepared *second = matcher->prepare(&couple.templates[1], arena);
    Pairing pairing = {0};
    float score = matcher->compare(first, second, arena, &pairing);
    print_result(matcher, score, &couple, pairing.count, arena);
    const char *overlay = option_text(arguments, &overlay_option);
    return !overlay ||
           picture_write_png(overlay_pairing(couple.greys, couple.templates, &pairing, arena),
                             overlay, arena, error);
}

const Command match_command = {
    .name = "match",
    .operands = "IMAGE IMAGE",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "compare two prints, and say what the score means",
    .details = "Both images are taken to have the same resolution. The exit status says whether "
               "they could be compared, not whether they show the same finger.",
    .example = "ridgebench match 101_1.tif 101_2.tif --overlay pairing.png",
    .options = {&matcher_option, &one_enhancer_option, &dpi_option, &overlay_option},
    .run = run,
};
