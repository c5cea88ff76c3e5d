/* JPEG through libjpeg. */
#include "image/formats/formats.h"

#include <setjmp.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, MOST_MARKER_BYTES = 0xffff, MOST_STRAY_BYTES = 8 };

typedef struct {
    struct jpeg_error_mgr handlers;
    jmp_buf escape;
    Error *error;
} Trap;

static void on_error(j_common_ptr jpeg) {
    Trap *trap = (Trap *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF)
        (void)TRUNCATED(trap->error);
    else if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED)
        (void)UNSUPPORTED(trap->error, "%s", message);
    else
        (void)DAMAGED(trap->error, "%s", message);
    longjmp(trap->escape, 1);
}

/* Bytes left over after coded pixels mean that decoding lost its way, unless they are the few stray
 * bytes or the zeros that some cameras pad with. */
static bool is_padding(j_decompress_ptr jpeg) {
    const uint8_t *end = jpeg->src->next_input_byte;
    return jpeg->input_scan_number == 0 || jpeg->err->msg_parm.i[0] <= MOST_STRAY_BYTES ||
           (!end[-1] && !end[-2]);
}

/* libjpeg only warns when it makes up pixels, so warnings are errors unless known to be harmless.
 */
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool harmless = code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                    code == JWRN_NOT_SEQUENTIAL ||
                    (code == JWRN_EXTRANEOUS_DATA && is_padding((j_decompress_ptr)jpeg));
    if (level < 0 && !harmless)
        on_error(jpeg);
}

static int find_orientation(const struct jpeg_decompress_struct *jpeg) {
    static const char name[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > sizeof name && !memcmp(marker->data, name, sizeof name))
            return exif_orientation(
                (Bytes){marker->data + sizeof name, marker->data_length - sizeof name});
    return 0;
}

/* A YCbCr file's first channel is the luma already. Adobe's programs store ink inverted. */
static void choose_colours(struct jpeg_decompress_struct *jpeg, Raster *raster) {
    if (jpeg->out_color_space == JCS_CMYK)
        raster->model = jpeg->saw_Adobe_marker ? MODEL_INVERTED_CMYK : MODEL_CMYK;
    else if (jpeg->jpeg_color_space == JCS_RGB)
        raster->model = MODEL_RGB;
    else
        jpeg->out_color_space = JCS_GRAYSCALE;
    raster->channels = colour_count(raster->model);
}

static bool read_image(struct jpeg_decompress_struct *jpeg, Bytes file, Arena *arena,
                       Raster *raster, Error *error) {
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_save_markers(jpeg, EXIF_MARKER, MOST_MARKER_BYTES);
    jpeg_read_header(jpeg, TRUE);
    if (!raster_begin(jpeg->image_width, jpeg->image_height, arena, raster, error))
        return false;
    raster->orientation = find_orientation(jpeg);
    choose_colours(jpeg, raster);
    jpeg_start_decompress(jpeg);
    uint8_t *row = raster_take_rows(raster, arena);
    for (int y = 0; y < raster->grey.height; y++, row += raster->row_bytes)
        jpeg_read_scanlines(jpeg, &row, 1);
    jpeg_finish_decompress(jpeg);
    return true;
}

bool decode_jpeg(Bytes file, Arena *arena, Raster *raster, Error *error) {
    Trap trap = {.error = error};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&trap.handlers)};
    trap.handlers.error_exit = on_error;
    trap.handlers.emit_message = on_message;
    volatile bool ok = false;
    if (!setjmp(trap.escape))
        ok = read_image(&jpeg, file, arena, raster, error);
    jpeg_destroy_decompress(&jpeg);
    return ok;
}
