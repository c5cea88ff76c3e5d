#include "eval/report/page.h"

#include "core/escape.h"

#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

enum { JPEG_QUALITY = 70, FEW_DATASETS = 4 };

void page_markup(Page *page, const char *markup) {
    fputs(markup, page->stream);
}

void page_text(Page *page, const char *tag, const char *text) {
    fprintf(page->stream, "<%s>%s</%.*s>\n", tag, escape_html(text, page->arena),
            (int)strcspn(tag, " "), tag);
}

void page_grid(Page *page, const Grid *grid) {
    page_markup(page, "<div class=grid>\n");
    grid_write(grid, GRID_HTML, page->stream);
    page_markup(page, "</div>\n");
}

static void write_base64(Bytes bytes, FILE *stream) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.size; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < bytes.size ? bytes.data[i] : 0);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(at + i <= bytes.size ? digits[group >> (18 - 6 * i) & 63] : '=', stream);
    }
}

void page_figure(Page *page, const char *type, Bytes picture, const char *caption) {
    fprintf(page->stream, "<figure tabindex=0><img alt=\"%s\" src=\"data:%s;base64,",
            escape_html(caption, page->arena), type);
    write_base64(picture, page->stream);
    page_markup(page, "\">\n");
    page_text(page, "figcaption", caption);
    page_markup(page, "</figure>\n");
}

void page_photograph(Page *page, Picture picture, const char *caption) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = (JDIMENSION)picture.width;
    jpeg.image_height = (JDIMENSION)picture.height;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, JPEG_QUALITY, TRUE);
    jpeg.optimize_coding = TRUE;
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor =
        1; /* thin lines keep their colour */
    jpeg_start_compress(&jpeg, TRUE);
    for (ptrdiff_t y = 0; y < picture.height; y++)
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){picture.pixels + 3 * y * picture.width}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    page_figure(page, "image/jpeg", (Bytes){data, size}, caption);
    free(data);
}

bool page_each_dataset(Page *page, BlockWriter write, bool first_open, Error *error) {
    for (int i = 0; i < page->results->dataset_count; i++) {
        const Block *block = &page->results->blocks[i];
        ArenaMark mark = arena_mark(page->arena);
        page_markup(page, i == 0 && first_open ? "<details open>" : "<details>");
        page_text(page, "summary", block->title);
        if (!write(page, block, error))
            return false;
        page_markup(page, "</details>\n");
        arena_release(page->arena, mark);
    }
    return true;
}

const Block *page_headline(const Page *page) {
    return page->results->means ? page->results->means : &page->results->blocks[0];
}

int page_examples(const Page *page) {
    return page->results->dataset_count <= FEW_DATASETS ? SHOWN_IMAGES : SHOWN_IMAGES - 1;
}

bool is_first_of_enhancer(const Block *block, int row) {
    for (int i = 0; i < row; i++)
        if (strcmp(block->rows[i].system->enhancer, block->rows[row].system->enhancer) == 0)
            return false;
    return true;
}

static bool read_unchanged(const StoredImage *stored, Arena *arena, Image *image, Error *error) {
    Bytes file;
    if (!image_read_bytes(stored->path, arena, &file, error))
        return false;
    if (hash_bytes(0, file.data, file.size) != stored->content)
        return FAIL(error, "%s: changed since the run", stored->path);
    return image_decode(file, arena, image, error) || FAIL_IN(error, stored->path);
}

bool page_read_image(Page *page, const StoredImage *stored, Image *image) {
    Error error;
    if (read_unchanged(stored, page->arena, image, &error))
        return true;
    if (!page->gaps.prints)
        page->gaps.prints = arena_printf(page->lasting,
                                         "Some prints cannot be shown (%s). Repeat the run on the "
                                         "dataset where it is now to have them.",
                                         error.message);
    return false;
}
