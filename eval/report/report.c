#include "eval/report/report.h"

#include "core/numeric.h"
#include "core/version.h"
#include "eval/report/sections.h"
#include "eval/report/style.h"

static const struct {
    const char *anchor, *heading;
    bool (*write)(Page *page, Error *error);
} sections[] = {
    {"ranking", "Ranking", section_ranking},
    {"curves", "Curves", section_curves},
    {"datasets", "Each dataset", section_datasets},
    {"times", "Times", section_times},
    {"failures", "Failures and labels", section_failures},
    {"prints", "Side by side", section_gallery},
    {"hardest", "Hardest pairs", section_hardest},
    {"settings", "Settings", section_settings},
};

/* The policy has the browser refuse scripts and fetches, whatever the page may hold. */
static void write_head(Page *page) {
    page_markup(page, "<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
                      "<meta http-equiv=Content-Security-Policy "
                      "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                      "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n");
    page_text(page, "title", page->report->title);
    fprintf(page->stream, "<style>\n%s</style>\n</head>\n", report_style);
}

static void write_header(Page *page) {
    const Results *results = page->results;
    int synthetic = 0;
    for (int i = 0; i < results->dataset_count; i++)
        synthetic += results->blocks[i].synthetic;
    page_markup(page, "<header>\n");
    page_text(page, "h1", page->report->title);
    PAGE_TEXT(page, "p", "%d system%s on %d dataset%s", results->system_count,
              results->system_count == 1 ? "" : "s", results->dataset_count,
              results->dataset_count == 1 ? "" : "s");
    if (synthetic > 0)
        PAGE_TEXT(
            page, "p class=warning", "%s synthetic. Methods may rank differently on real fingers.",
            synthetic == results->dataset_count ? "These prints are" : "Some of the prints are");
    page_markup(page, "</header>\n<nav>\n");
    for (int i = 0; i < COUNT_OF(sections); i++)
        page_text(page, arena_printf(page->arena, "a href=\"#%s\"", sections[i].anchor),
                  sections[i].heading);
    page_markup(page, "</nav>\n");
}

static bool write_page(Page *page, Error *error) {
    write_head(page);
    page_markup(page, "<body>\n");
    write_header(page);
    page_markup(page, "<main>\n");
    for (int i = 0; i < COUNT_OF(sections); i++) {
        fprintf(page->stream, "<section id=%s>\n", sections[i].anchor);
        page_text(page, "h2", sections[i].heading);
        if (!sections[i].write(page, error))
            return false;
        page_markup(page, "</section>\n");
    }
    page_markup(page, "</main>\n");
    PAGE_TEXT(page, "footer", "ridgebench %s", version_build());
    page_markup(page, "</body>\n</html>\n");
    return true;
}

static bool compare_with_best(Results *results, const System *best, Arena *arena, Error *error) {
    return results->compared || results->system_count == 1 ||
           results_compare(results, best->enhancer, best->matcher, arena, error);
}

bool report_write(Db *db, Results *results, const Report *report, const char *path, Arena *arena,
                  ReportGaps *gaps, Error *error) {
    Arena scratch = {0};
    Page page = {
        .db = db, .results = results, .report = report, .arena = &scratch, .lasting = arena};
    Output output;
    if (!compare_with_best(results, page_headline(&page)->rows[0].system, arena, error) ||
        !output_open(path, arena, &output, error))
        return false;
    page.stream = output.stream;
    bool written = write_page(&page, error);
    arena_free(&scratch);
    *gaps = page.gaps;
    if (!written)
        output_discard(&output);
    return written && output_commit(&output, error);
}
