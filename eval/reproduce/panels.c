#include "eval/reproduce/panels.h"

#include "core/escape.h"
#include "core/numeric.h"
#include "eval/reproduce/profile.h"
#include "eval/specimen.h"
#include "image/draw.h"

#include <stdlib.h>

enum { MOST_ROWS = 3, MOST_VIEWS = 4, GAP = 12 /* px */ };

/* Besides these, a view is an enhancer's SPEC. */
static const char INPUT[] = "input", PROFILE[] = "profile", ORIENTATION[] = "orientation";

typedef struct {
    const char *file;
    bool inked;
    int percentiles[MOST_ROWS]; /* of quality, for the print of each row; up to the first 0 */
    const char *views[MOST_VIEWS];
} Panel;

static const Panel PANELS[] = {
    {"facet-figure2.png", false, {90}, {PROFILE}},
    {"facet-figure4.png", false, {50}, {INPUT, "facet:L=2", "facet:L=4", "facet:L=10"}},
    {"facet-figure5.png", false, {75, 25}, {INPUT, "facet"}},
    {"facet-figure6.png", false, {60, 40}, {INPUT, "facet:L=3", "facet:L=5", "facet:L=3+5"}},
    {"facet-figure8.png", false, {90, 50, 10}, {INPUT, "facet", "willis", "ratha"}},
    {"mrf-figure4.png", true, {50}, {INPUT}},
    {"mrf-figure5.png", true, {50}, {ORIENTATION}},
    {"mrf-figure6.png", true, {50}, {"ratha"}},
    {"mrf-figure7.png", true, {50}, {"mrf:direction=off"}},
    {"mrf-figure8.png", true, {50}, {"mrf"}},
};

typedef struct {
    const Sample *sample;
    double quality;
} Graded;

/* The prints of a set, worst first. Examples are taken by rank, so none is picked to flatter. */
typedef struct {
    const Dataset *dataset;
    Graded *prints;
    int count;
} Gallery;

static double mean_quality(const Print *print) {
    double sum = 0, cells = 0;
    for (size_t i = 0; i < image_area(print->quality); i++) {
        sum += print->quality.pixels[i];
        cells += print->quality.pixels[i] > 0;
    }
    return sum / fmax(cells, 1);
}

static int by_quality(const void *first, const void *second) {
    const Graded *a = first, *b = second;
    return a->quality != b->quality ? (a->quality > b->quality ? 1 : -1)
                                    : (int)(a->sample - b->sample);
}

static bool read_specimen(const Sample *sample, Arena *arena, Specimen *specimen, Error *error) {
    Image image;
    if (!image_read(sample->path, arena, &image, error))
        return false;
    *specimen = specimen_of(image, 1, NULL, arena);
    return true;
}

static bool gallery_of(const Dataset *dataset, Arena *arena, Gallery *gallery, Error *error) {
    int count = dataset ? dataset->sample_count : 0;
    *gallery = (Gallery){dataset, NEW(arena, Graded, count), 0};
    for (int i = 0; i < count; i++) {
        ArenaMark mark = arena_mark(arena);
        Specimen specimen;
        if (!read_specimen(&dataset->samples[i], arena, &specimen, error))
            return false;
        if (specimen.has_print)
            gallery->prints[gallery->count++] =
                (Graded){&dataset->samples[i], mean_quality(&specimen.print)};
        arena_release(arena, mark);
    }
    qsort(gallery->prints, (size_t)gallery->count, sizeof(Graded), by_quality);
    return true;
}

static bool draw_view(const Print *print, const char *view, Arena *arena, Picture *picture,
                      Error *error) {
    if (view == INPUT || view == PROFILE) {
        *picture =
            view == INPUT ? picture_from_image(print->grey, 0, arena) : profile_draw(print, arena);
        return true;
    }
    EnhancerSpec spec;
    if (!enhancer_parse(view == ORIENTATION ? "mrf" : view, &spec, error))
        return false;
    Stages stages = {0};
    Image map = enhance(&spec, print, &stages, arena);
    *picture =
        picture_from_image(view == ORIENTATION ? *stages_find(&stages, view) : map, 0, arena);
    arena_free(&stages.arena);
    return true;
}

static bool draw_row(const Panel *panel, const Sample *sample, Arena *arena, Image *row,
                     Error *error) {
    Specimen specimen;
    if (!read_specimen(sample, arena, &specimen, error))
        return false;
    Picture views[MOST_VIEWS];
    int count = 0;
    for (; count < MOST_VIEWS && panel->views[count]; count++)
        if (!draw_view(&specimen.print, panel->views[count], arena, &views[count], error))
            return false;
    *row = picture_to_image(picture_beside(views, count, GAP, arena), arena);
    return true;
}

static Image stack(Image upper, Image lower, Arena *arena) {
    Image both = image_filled(max_int(upper.width, lower.width), upper.height + GAP + lower.height,
                              VALLEY, arena);
    image_paste(both, upper, 0, 0);
    image_paste(both, lower, 0, upper.height + GAP);
    return both;
}

static const char *views_text(const Panel *panel, Arena *arena) {
    const char *text = panel->views[0];
    for (int i = 1; i < MOST_VIEWS && panel->views[i]; i++)
        text = text_listed(text, panel->views[i], arena);
    return text;
}

static bool write_panel(const Panel *panel, const Gallery *gallery, const char *folder,
                        Grid *captions, Error *error) {
    Arena *arena = captions->arena;
    grid_row(captions, false);
    grid_cell(captions, panel->file);
    grid_cell(captions, views_text(panel, arena));
    if (gallery->count == 0) {
        grid_cell(captions, "not drawn, for lack of data");
        return true;
    }
    const char *names = gallery->dataset->name;
    Image whole = {0};
    for (int i = 0; i < MOST_ROWS && panel->percentiles[i]; i++) {
        const Sample *sample = gallery->prints[gallery->count * panel->percentiles[i] / 100].sample;
        Image row;
        if (!draw_row(panel, sample, arena, &row, error))
            return false;
        whole = i ? stack(whole, row, arena) : row;
        names = arena_printf(arena, "%s%c %s", names, i ? ',' : ':', sample->name);
    }
    grid_cell(captions, names);
    return image_write_png(whole, arena_printf(arena, "%s/%s", folder, panel->file), arena, error);
}

bool panels_write(const Sets *sets, const char *folder, Grid *captions, Error *error) {
    Arena *arena = captions->arena;
    grid_column(captions, "File", false);
    grid_column(captions, "From the left", false);
    grid_column(captions, "Prints, from the top", false);
    grid_note(captions, "Prints are chosen by their rank in the shared quality measure. These are "
                        "pictures of real fingers, so git is told to ignore their folder.");
    grid_note(
        captions,
        "The profile is the grey level along the marked line, on an axis from black to white.");
    Gallery scanned, inked;
    bool ok = folder_make(folder, arena, error) &&
              file_write(arena_printf(arena, "%s/.gitignore", folder),
                         (Bytes){(const uint8_t *)"*\n", 2}, arena, error) &&
              gallery_of(sets_example(sets), arena, &scanned, error) &&
              gallery_of(sets_first(sets, ROLE_INKED), arena, &inked, error);
    for (int i = 0; ok && i < COUNT_OF(PANELS); i++)
        ok = write_panel(&PANELS[i], PANELS[i].inked ? &inked : &scanned, folder, captions, error);
    return ok;
}
