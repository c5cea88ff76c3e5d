#include "cli/inputs.h"
#include "eval/overlay.h"
#include "image/scale.h"
#include "minutiae/export.h"

#include <strings.h>
#include <unistd.h>

static const Option output_option = {
    .name = "output",
    .letter = 'o',
    .value = "PATH",
    .help =
        "FILE.csv, .xyt or .iso for an image (default: standard output), a folder for a dataset"};

static const Option format_option = {
    .name = "format",
    .value = "csv|xyt|iso",
    .help = "CSV, NBIS's .xyt or ISO 19794-2:2005 (default: the file's extension, or else csv)"};

static const Option overlay_option = {
    .name = "overlay",
    .value = "PATH",
    .help = "also draw them over the print: FILE.png for an image, a folder for a dataset"};

typedef struct {
    EnhancerSpec spec;
    MinutiaeFormat format;
    const char *output, *overlay;
} Request;

static bool write_minutiae(const Template *template, const Input *input, MinutiaeFormat format,
                           const char *path, Arena *arena, Error *error) {
    Frame frame = {input->image.width, input->image.height, WORKING_DPI / input->scale};
    Output output = {.stream = stdout};
    if (path && !output_open(path, arena, &output, error))
        return false;
    minutiae_export(template, frame, format, output.stream, arena);
    return !path || output_commit(&output, error);
}

static bool extract_one(const void *context, const Input *input, Arena *arena, Error *error) {
    const Request *request = context;
    const char *suffix = arena_printf(arena, ".%s", minutiae_format_names[request->format]);
    const char *output, *overlay;
    if (!input_output_path(input, request->output, suffix, arena, &output, error) ||
        !input_output_path(input, request->overlay, ".png", arena, &overlay, error))
        return false;
    Specimen specimen = specimen_of(input->image, input->scale, NULL, arena);
    if (!specimen.has_print)
        input_note_no_print(input, "there are no minutiae", arena);
    specimen_enhance(&specimen, &request->spec, NULL, arena);
    specimen_extract(&specimen, NULL, arena);
    Template minutiae = specimen_original_minutiae(&specimen, arena);
    float size = (float)(1 / input->scale);
    return write_minutiae(&minutiae, input, request->format, output, arena, error) &&
           (!overlay || picture_write_png(overlay_minutiae(input->image, &minutiae, size, arena),
                                          overlay, arena, error));
}

static bool format_of_name(const char *path, int *format, Error *error) {
    for (*format = 0; minutiae_format_names[*format]; ++*format)
        if (strcasecmp(path_extension(path), minutiae_format_names[*format]) == 0)
            return true;
    return MISUSE(error, "%s: end the name in .csv, .xyt or .iso, or give --format", path);
}

static bool choose_format(const Arguments *arguments, Request *request, Error *error) {
    int format = MINUTIAE_CSV;
    bool by_name = request->output && !inputs_are_dataset(arguments) &&
                   !option_count(arguments, &format_option);
    if (by_name ? !format_of_name(request->output, &format, error)
                : !option_choice(arguments, &format_option, minutiae_format_names, &format, error))
        return false;
    request->format = (MinutiaeFormat)format;
    if (format == MINUTIAE_ISO && !request->output && isatty(STDOUT_FILENO))
        return MISUSE(error, "an ISO record is binary; name a file for it with -o");
    return true;
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    Request request = {.output = option_text(arguments, &output_option),
                       .overlay = option_text(arguments, &overlay_option)};
    bool dataset = inputs_are_dataset(arguments);
    if (dataset && !request.output)
        return MISUSE(error, "a dataset gives a file for each image; name their folder with -o");
    Visitor visitor = {extract_one, &request, {&output_option, &overlay_option}};
    return option_enhancer(arguments, &request.spec, error) &&
           choose_format(arguments, &request, error) &&
           (dataset || inputs_check_png(arguments, &overlay_option, error)) &&
           inputs_visit(arguments, &visitor, arena, error);
}

const Command minutiae_command = {
    .name = "minutiae",
    .operands = "IMAGE|DATASET",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "write the minutiae of an image, or of each one in a dataset",
    .details = "Positions are in the original image's pixels, whatever the working scale. In CSV "
               "and ISO the origin is top left and angles turn anticlockwise from east; .xyt is as "
               "bozorth3 expects it. An overlay shows endings as red circles and bifurcations as "
               "blue squares.",
    .example = "ridgebench minutiae 101_1.tif -o 101_1.iso --overlay marked.png\n"
               "ridgebench minutiae DB1_B -o templates --format xyt",
    .options = {&output_option, &format_option, &overlay_option, &one_enhancer_option, &dpi_option,
                &threads_option},
    .run = run,
};
