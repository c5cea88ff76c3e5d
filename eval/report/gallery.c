/* The same prints under each method. */
#include "core/numeric.h"
#include "eval/report/sections.h"
#include "eval/specimen.h"
#include "image/draw.h"

/* The image with the lowest content hash above `after`'s; -1 if there is none. */
static int next_shown(const StoredImage *images, int count, int after) {
    int next = -1;
    for (int i = 0; i < count; i++)
        if ((after < 0 || images[i].content > images[after].content) &&
            (next < 0 || images[i].content < images[next].content))
            next = i;
    return next;
}

/* The part of a working image that holds the print. */
static Image cropped(Image image, const Specimen *specimen, Arena *arena) {
    Box box = specimen->print.bounds;
    box.width = min_int(box.width, image.width - box.x);
    box.height = min_int(box.height, image.height - box.y);
    return specimen->has_print ? image_crop(image, box, arena) : image;
}

/* A built-in method is run again. A user's is not, since a database may be someone else's and its
 * commands are not to be trusted: the run kept those maps. Without a map, gives no pixels. */
static bool find_map(Page *page, const Result *row, const StoredImage *stored, Specimen *specimen,
                     Error *error) {
    EnhancerSpec spec;
    Error unknown;
    specimen->map = (Image){0};
    if (row->stale)
        return true;
    if (row->experiment->origin == ORIGIN_BUILT_IN) {
        if (enhancer_parse(row->experiment->resolved, &spec, &unknown))
            specimen_enhance(specimen, &spec, NULL, page->arena);
        return true;
    }
    Bytes png;
    return db_map(page->db, stored->template_key, page->arena, &png, error) &&
           (png.size == 0 || image_decode(png, page->arena, &specimen->map, error));
}

static bool write_map(Page *page, const Result *row, const StoredImage *stored, Specimen specimen,
                      Error *error) {
    ArenaMark mark = arena_mark(page->arena);
    if (!find_map(page, row, stored, &specimen, error))
        return false;
    const char *caption =
        arena_printf(page->arena, "%s: %s", row->system->enhancer,
                     stored->failure ? stored->failure
                                     : arena_printf(page->arena, "%d minutiae", stored->minutiae));
    if (specimen.map.pixels)
        page_figure(page, "image/png",
                    image_encode_png(cropped(specimen.map, &specimen, page->arena), page->arena),
                    caption);
    else
        PAGE_TEXT(page, "p class=note", "%s (%s)", caption,
                  row->stale ? "from another version of ridgebench" : "no map was kept");
    arena_release(page->arena, mark);
    return true;
}

/* `lists` has the images of each row that is shown, all in one order, and NULL for the others. */
static bool write_print(Page *page, const Block *block, StoredImage *const *lists,
                        const StoredImage *stored, int index, Error *error) {
    Image original;
    page_text(page, "h3", stored->name);
    if (!page_read_image(page, stored, &original)) {
        PAGE_TEXT(page, "p class=warning", "%s has moved or changed since the run.", stored->path);
        return true;
    }
    Specimen specimen = specimen_of(original, stored->scale, NULL, page->arena);
    page_markup(page, "<div class=gallery>\n");
    page_photograph(
        page,
        picture_from_image(cropped(specimen.print.grey, &specimen, page->arena), 0, page->arena),
        "original");
    for (int i = 0; i < block->count; i++)
        if (lists[i] && !write_map(page, &block->rows[i], &lists[i][index], specimen, error))
            return false;
    page_markup(page, "</div>\n");
    return true;
}

static bool write_dataset(Page *page, const Block *block, Error *error) {
    const Result *best = block_best_run(block);
    if (!best) {
        page_text(page, "p", "Imported scores come without images.");
        return true;
    }
    StoredImage **lists = NEW_ZEROED(page->arena, StoredImage *, block->count);
    for (int i = 0; i < block->count; i++) {
        const Result *row = &block->rows[i];
        bool shown = row->experiment->conditions == best->experiment->conditions &&
                     (row == best || is_first_of_enhancer(block, i));
        if (shown && !db_images(page->db, row->experiment, page->arena, &lists[i], error))
            return false;
    }
    const StoredImage *images = lists[best - block->rows];
    int index = next_shown(images, best->experiment->images, -1);
    for (int shown = 0; shown < page_examples(page) && index >= 0; shown++) {
        if (!write_print(page, block, lists, &images[index], index, error))
            return false;
        index = next_shown(images, best->experiment->images, index);
    }
    return true;
}

bool section_gallery(Page *page, Error *error) {
    if (!page->report->prints) {
        page_text(page, "p", "The prints were left out of this report.");
        return true;
    }
    page_text(page, "p",
              "Each method's ridge map, best method first. The prints were chosen by a "
              "hash of their files, not by eye. Click a picture to enlarge it.");
    page_text(page, "p class=note",
              "Real fingerprints are personal data: --no-prints makes a report without them.");
    return page_each_dataset(page, write_dataset, true, error);
}
