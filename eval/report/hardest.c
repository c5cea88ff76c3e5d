/* The genuine pairs that score lowest and the impostor pairs that score highest. */
#include "core/numeric.h"
#include "eval/overlay.h"
#include "eval/report/sections.h"
#include "image/scale.h"

enum { PAIRS_PER_ROW = 2 };

/* One experiment's scores, with the images that they refer to. */
typedef struct {
    const Result *row;
    StoredImage *images;
    Scores scores;
} Compared;

/* Whether score a comes before b: it is harder, or as hard and earlier. */
static bool is_harder(const Scores *scores, int64_t a, int64_t b) {
    if (scores->value[a] == scores->value[b])
        return a < b;
    return (scores->value[a] < scores->value[b]) == scores->genuine[a];
}

/* The hardest score of a kind after `after`, or -1. Images that failed are in another section. */
static int64_t next_hardest(const Compared *compared, bool genuine, int64_t after) {
    const Scores *scores = &compared->scores;
    int64_t next = -1;
    for (int64_t i = 0; i < scores->count; i++)
        if (scores->genuine[i] == genuine && (next < 0 || is_harder(scores, i, next)) &&
            (after < 0 || is_harder(scores, after, i)) &&
            !compared->images[scores->probe[i]].failure &&
            !compared->images[scores->gallery[i]].failure)
            next = i;
    return next;
}

/* The working image and its template. If the file has gone, the minutiae stand on white. */
static bool load_side(Page *page, const StoredImage *stored, Image *grey, Template *template,
                      Error *error) {
    Bytes packed;
    if (!page_read_image(page, stored, grey))
        *grey = image_filled(stored->width, stored->height, VALLEY, page->arena);
    *grey = image_rescale(*grey, stored->scale, page->arena);
    return db_template(page->db, stored->template_key, page->arena, &packed, error) &&
           template_unpack(packed, page->arena, template, error);
}

static bool draw_pair(Page *page, const StoredImage *const sides[2], const Matcher *matcher,
                      const char *caption, Error *error) {
    Arena *arena = page->arena;
    Image greys[2];
    Template templates[2];
    const Prepared *prepared[2];
    for (int i = 0; i < 2; i++) {
        if (!load_side(page, sides[i], &greys[i], &templates[i], error))
            return false;
        prepared[i] = matcher->prepare(&templates[i], arena);
    }
    Pairing pairing = {0};
    matcher->compare(prepared[0], prepared[1], arena, &pairing);
    page_photograph(page, overlay_pairing(greys, templates, &pairing, arena),
                    arena_printf(arena, "%s; of %d and %d minutiae, %d paired", caption,
                                 templates[0].count, templates[1].count, pairing.count));
    return true;
}

/* NULL unless this program can pair the row's minutiae as the run did, and may show them. */
static const Matcher *matcher_to_draw(const Page *page, const Result *row) {
    const Matcher *matcher;
    Error unknown;
    bool drawn = page->report->prints && row->experiment->origin != ORIGIN_IMPORTED &&
                 !row->stale && matcher_find(row->system->matcher, &matcher, &unknown);
    return drawn ? matcher : NULL;
}

static bool write_pair(Page *page, const Compared *compared, int64_t index, Error *error) {
    const StoredImage *sides[] = {&compared->images[compared->scores.probe[index]],
                                  &compared->images[compared->scores.gallery[index]]};
    const char *caption = arena_printf(page->arena, "%s and %s: score %.4g", sides[0]->name,
                                       sides[1]->name, compared->scores.value[index]);
    const Matcher *matcher = matcher_to_draw(page, compared->row);
    if (matcher)
        return draw_pair(page, sides, matcher, caption, error);
    page_text(page, "div", caption);
    return true;
}

static bool write_pairs(Page *page, const Compared *compared, bool genuine, Error *error) {
    page_text(page, "h3",
              genuine ? "Same finger, lowest scores" : "Different fingers, highest scores");
    page_markup(page, "<div class=pairs>\n");
    int count = round_up(page_examples(page), PAIRS_PER_ROW);
    int64_t index = -1;
    for (int i = 0; i < count && (index = next_hardest(compared, genuine, index)) >= 0; i++)
        if (!write_pair(page, compared, index, error))
            return false;
    page_markup(page, "</div>\n");
    return true;
}

static bool write_dataset(Page *page, const Block *block, Error *error) {
    const Result *run = block_best_run(block);
    Compared compared = {.row = run ? run : &block->rows[0]};
    const Experiment *experiment = compared.row->experiment;
    if (experiment->images == 0) {
        page_text(page, "p", "These scores do not name their images.");
        return true;
    }
    PAGE_TEXT(page, "p", "Under %s, whose threshold at the EER is %.4g.",
              compared.row->system->label, compared.row->rates.at_eer.threshold);
    return db_images(page->db, experiment, page->arena, &compared.images, error) &&
           db_scores(page->db, experiment, page->arena, &compared.scores, error) &&
           write_pairs(page, &compared, true, error) && write_pairs(page, &compared, false, error);
}

bool section_hardest(Page *page, Error *error) {
    page_text(page, "p",
              "Where each dataset's best system comes closest to a mistake, or makes one.");
    if (page->report->prints)
        page_text(page, "p class=note",
                  "Circles are ridge endings and squares bifurcations. Green "
                  "lines join the minutiae that the matcher paired; the others are black.");
    return page_each_dataset(page, write_dataset, true, error);
}
