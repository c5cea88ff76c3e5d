/* Enhancement by a Markov random field and curve accumulation. Our copy of the paper has neither
 * title nor authors.
 *
 * Many random traces start on dark pixels and follow the ridge both ways, preferring dark steps by
 * a Gibbs weight. Pixels that they visit more often than their surroundings are ridge. The paper
 * leaves much open; docs/papers.md gives each choice. */
#include "enhance/enhancer.h"
#include "enhance/mrf/binarise.h"
#include "enhance/mrf/tracer.h"

enum { DIRECTION, BETA, PASS, WINDOW, ORIENTATION_RADIUS, MEAN_RADIUS, SEED };

static void show_accumulator(const Enhancement *job, Plane visits) {
    const float black_visits = 150;
    Image whole = image_filled(job->print->grey.width, job->print->grey.height, VALLEY, job->arena);
    image_paste(whole, plane_to_image(visits, black_visits, 0, job->arena), job->print->bounds.x,
                job->print->bounds.y);
    stages_add(job->stages, "accumulator", whole);
}

static void run(const Enhancement *job, Image map) {
    const double *values = job->values;
    Terrain terrain =
        terrain_of(job->print, (int)values[ORIENTATION_RADIUS], job->stages, job->arena);
    Tracing tracing = {.window = (int)values[WINDOW],
                       .beta = values[BETA],
                       .pass = values[PASS],
                       .directed = values[DIRECTION] != 0,
                       .seed = (uint64_t)values[SEED]};
    Plane visits = tracer_accumulate(&terrain, tracing, job->arena);
    if (job->stages)
        show_accumulator(job, visits);
    image_paste(map, visits_binarise(visits, (int)values[MEAN_RADIUS], job->arena),
                job->print->bounds.x, job->print->bounds.y);
}

const Enhancer mrf_enhancer = {
    .method = {.name = "mrf",
               .version = 1,
               .summary = "Random traces along the ridges, accumulated and binarised",
               .source = "A paper on Markov random fields and curve accumulation; title and "
                         "authors unknown",
               .params = {[DIRECTION] = {"direction", PARAM_SWITCH, "on", 0, 1,
                                         "whether the ridge's direction limits each step"},
                          [BETA] = {"beta", PARAM_REAL, "2", 0, 4,
                                    "preference for dark pixels, per standard deviation of grey"},
                          [PASS] = {"pass", PARAM_REAL, "0.667", 0.1, 1,
                                    "darkest share of a window, on which traces go on"},
                          [WINDOW] = {"window", PARAM_WHOLE, "64", 8, TRACER_MOST_WINDOW,
                                      "side of the squares that no trace leaves, px"},
                          [ORIENTATION_RADIUS] = {"orient", PARAM_WHOLE, "8", 1, 32,
                                                  "reach of the orientation's window, px"},
                          [MEAN_RADIUS] = {"mean", PARAM_WHOLE, "2", 1, 16,
                                           "reach of the binarisation's window, px"},
                          [SEED] = {"seed", PARAM_WHOLE, "1", 0, 99999, "of the random traces"}}},
    .run = run,
};
