/* The page being written. Every `text` here is plain text and is escaped; `markup` is our own. */
#pragma once

#include "eval/report/report.h"
#include "eval/table/grid.h"
#include "image/io.h"

typedef struct {
    FILE *stream;
    Db *db;
    const Results *results;
    const Report *report;
    Arena *arena;   /* scratch, released after each dataset */
    Arena *lasting; /* for the gaps */
    ReportGaps gaps;
} Page;

void page_markup(Page *page, const char *markup);

/* An element around text. `tag` may carry attributes, as in "p class=note". */
void page_text(Page *page, const char *tag, const char *text);
#define PAGE_TEXT(page, tag, ...) page_text(page, tag, arena_printf((page)->arena, __VA_ARGS__))

void page_grid(Page *page, const Grid *grid);

/* A figure with a picture of some media type, such as "image/png", kept inside the page. */
void page_figure(Page *page, const char *type, Bytes picture, const char *caption);

/* The same for a photograph, which as a JPEG takes a fifth of the room. */
void page_photograph(Page *page, Picture picture, const char *caption);

typedef bool (*BlockWriter)(Page *page, const Block *block, Error *error);

/* A part for each dataset that folds away under its title. */
bool page_each_dataset(Page *page, BlockWriter write, bool first_open, Error *error);

/* The rows that answer the question: the means, or else those of the first dataset. */
const Block *page_headline(const Page *page);

/* How many examples to show of each dataset, so that many datasets keep the file small. */
int page_examples(const Page *page);

/* Whether a row is the best of those with its enhancer, which differ only in the matcher. */
bool is_first_of_enhancer(const Block *block, int row);

/* The image that an experiment was run on. If its file has gone or changed, gives false and notes
 * the gap. */
bool page_read_image(Page *page, const StoredImage *stored, Image *image);
