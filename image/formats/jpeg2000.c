/* JPEG 2000 through OpenJPEG, as a JP2 file or a bare codestream. */
#include "core/numeric.h"
#include "image/formats/formats.h"
#include "image/formats/reader.h"

#include <openjpeg.h>

enum { BUFFER_BYTES = 1 << 16, MOST_BITS = 31 };

typedef struct {
    Reader reader;
    char complaint[256]; /* OpenJPEG's first, which is the cause of any later ones */
} Source;

static OPJ_SIZE_T on_read(void *out, OPJ_SIZE_T count, void *source) {
    size_t copied = reader_copy(&((Source *)source)->reader, out, count);
    return copied ? copied : (OPJ_SIZE_T)-1;
}

static OPJ_OFF_T on_skip(OPJ_OFF_T count, void *source) {
    size_t skipped = reader_take(&((Source *)source)->reader, (size_t)count).size;
    return skipped ? (OPJ_OFF_T)skipped : -1;
}

static OPJ_BOOL on_seek(OPJ_OFF_T at, void *source) {
    Reader *reader = &((Source *)source)->reader;
    reader_seek(reader, (size_t)at);
    return reader->at == (size_t)at;
}

static void on_error(const char *message, void *user) {
    Source *source = user;
    if (!*source->complaint)
        snprintf(source->complaint, sizeof source->complaint, "%.*s", (int)strcspn(message, "\n"),
                 message);
}

static opj_stream_t *open_stream(Source *source) {
    opj_stream_t *stream = opj_stream_create(BUFFER_BYTES, OPJ_TRUE);
    opj_stream_set_user_data(stream, source, NULL);
    opj_stream_set_user_data_length(stream, source->reader.bytes.size);
    opj_stream_set_read_function(stream, on_read);
    opj_stream_set_skip_function(stream, on_skip);
    opj_stream_set_seek_function(stream, on_seek);
    return stream;
}

/* Coded data never holds the end marker, so a file cut anywhere past its header lacks it. */
static bool is_whole(Bytes file) {
    const uint8_t *tile = memmem(file.data, file.size, "\xff\x90\x00\x0a", 4);
    return tile && memmem(tile, file.size - (size_t)(tile - file.data), "\xff\xd9", 2);
}

/* Subsampled channels are chroma, and the first channel is then the luma. */
static void choose_channels(const opj_image_t *image, Raster *raster) {
    const opj_image_comp_t *first = image->comps;
    int alike = 1;
    while (alike < (int)image->numcomps && first[alike].w == first->w &&
           first[alike].h == first->h && first[alike].data)
        alike++;
    if (image->color_space == OPJ_CLRSPC_CMYK && alike >= 4)
        raster->model = MODEL_CMYK;
    else if (image->color_space != OPJ_CLRSPC_SYCC && image->color_space != OPJ_CLRSPC_EYCC &&
             alike >= 3)
        raster->model = MODEL_RGB;
    int colours = colour_count(raster->model);
    bool alpha = alike > colours && (first[colours].alpha || alike == colours + 1);
    raster->alpha = alpha ? ALPHA_STRAIGHT : ALPHA_NONE;
    raster->channels = colours + alpha;
}

/* Signed samples are centred on mid-grey. Each channel may have a depth of its own. */
static void copy_channel(const opj_image_comp_t *channel, const Raster *raster, uint8_t *out) {
    int64_t white = ((int64_t)1 << channel->prec) - 1, offset = channel->sgnd ? white / 2 + 1 : 0;
    size_t area = image_area(raster->grey), step = (size_t)(raster->channels * raster->bits / 8);
    for (size_t i = 0; i < area; i++, out += step) {
        int64_t sample = channel->data[i] + offset;
        if (white != raster->white)
            sample = sample * raster->white / white;
        for (int byte = 0; byte < raster->bits / 8; byte++)
            out[byte] = (uint8_t)(sample >> 8 * byte);
    }
}

static bool copy_samples(const opj_image_t *image, Arena *arena, Raster *raster, Error *error) {
    const opj_image_comp_t *first = image->comps;
    if (!first->data || (int)first->w != raster->grey.width || (int)first->h != raster->grey.height)
        return DAMAGED(error, "the pixels do not fit the header");
    choose_channels(image, raster);
    for (int i = 0; i < raster->channels; i++)
        if (first[i].prec < 1 || first[i].prec > MOST_BITS)
            return UNSUPPORTED(error, "samples of %u bits", first[i].prec);
    raster->bits = 8 * divide_up((int)first->prec, 8);
    raster->white = (1U << first->prec) - 1;
    uint8_t *rows = raster_take_rows(raster, arena);
    for (int i = 0; i < raster->channels; i++)
        copy_channel(&first[i], raster, rows + i * raster->bits / 8);
    return true;
}

static bool read_image(opj_codec_t *codec, opj_stream_t *stream, opj_image_t **image,
                       const Source *source, Arena *arena, Raster *raster, Error *error) {
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    if (!opj_setup_decoder(codec, &parameters) || !opj_read_header(stream, codec, image))
        return DAMAGED(error, "%s", *source->complaint ? source->complaint : "unreadable header");
    if ((*image)->numcomps > RASTER_MOST_CHANNELS)
        return UNSUPPORTED(error, "%u channels", (*image)->numcomps);
    if (!raster_begin((*image)->comps->w, (*image)->comps->h, arena, raster, error))
        return false;
    if (!opj_decode(codec, stream, *image))
        return DAMAGED(error, "%s", *source->complaint ? source->complaint : "unreadable pixels");
    return copy_samples(*image, arena, raster, error);
}

bool decode_jpeg2000(Bytes file, Arena *arena, Raster *raster, Error *error) {
    if (!is_whole(file))
        return TRUNCATED(error);
    Source source = {.reader = {.bytes = file}};
    opj_codec_t *codec = opj_create_decompress(file.data[0] ? OPJ_CODEC_J2K : OPJ_CODEC_JP2);
    opj_stream_t *stream = open_stream(&source);
    opj_image_t *image = NULL;
    opj_set_error_handler(codec, on_error, &source);
    bool ok = read_image(codec, stream, &image, &source, arena, raster, error);
    opj_image_destroy(image);
    opj_stream_destroy(stream);
    opj_destroy_codec(codec);
    return ok;
}
