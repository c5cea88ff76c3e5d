#include "cli/command.h"

#include "dataset/synth.h"

#include <stdio.h>

enum { MOST_FINGERS = 1000000, MOST_IMPRESSIONS = 1000 };

static const Option fingers_option = {"fingers", 0, "N", "10", .help = "how many fingers"};
static const Option impressions_option = {"impressions", 0, "N", "8",
                                          .help = "how many images of each finger"};
static const Option seed_option = {"seed", 0, "N", "1",
                                   .help = "the same seed gives the same images"};

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    const char *folder = operand_at(arguments, 0);
    int64_t fingers, impressions, seed;
    if (!option_whole(arguments, &fingers_option, 1, MOST_FINGERS, &fingers, error) ||
        !option_whole(arguments, &impressions_option, 1, MOST_IMPRESSIONS, &impressions, error) ||
        !option_whole(arguments, &seed_option, 0, INT64_MAX, &seed, error) ||
        !option_apply_threads(arguments, error))
        return false;
    SynthPlan plan = {(uint64_t)seed, (int)fingers, (int)impressions};
    if (!synth_write(folder, plan, arena, error))
        return false;
    fprintf(stderr,
            "%s: %d x %d synthetic prints at 500 dpi, with their true ridge maps in its "
            "subfolder " SYNTH_TRUTH_FOLDER "\n",
            folder, plan.fingers, plan.impressions);
    return true;
}

const Command synth_command = {
    .name = "synth",
    .operands = "DIR",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "make a dataset of synthetic fingerprints",
    .details = "Writes loops, whorls and arches as synthetic-FINGER_IMPRESSION.png. Impressions "
               "differ by shift, rotation, skin distortion, moisture, cuts and noise. The true "
               "ridge maps go in the subfolder " SYNTH_TRUTH_FOLDER " under the same names.\n\n"
               "Results on these images are labelled synthetic. They suit trials and tests, and "
               "are no evidence of how a method does on real fingers.",
    .example = "ridgebench synth prints --fingers 20 --impressions 4\n"
               "ridgebench run prints --enhancer hong --enhanced truth=prints/" SYNTH_TRUTH_FOLDER,
    .options = {&fingers_option, &impressions_option, &seed_option, &threads_option},
    .run = run,
};
