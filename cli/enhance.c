#include "cli/inputs.h"
#include "eval/overlay.h"

static const Option output_option = {.name = "output",
                                     .letter = 'o',
                                     .value = "PATH",
                                     .required = true,
                                     .help = "FILE.png for an image, a folder for a dataset"};

static const Option stages_option = {
    .name = "stages",
    .value = "DIR",
    .help = "also write every intermediate picture there, at the working scale"};

static const Option working_option = {
    .name = "working",
    .help = "write no ridge map but the grey image at the working scale, which is what the "
            "built-in methods start from"};

typedef struct {
    EnhancerSpec spec;
    const char *output, *stages;
    bool working;
} Request;

static bool write_stages(Specimen *specimen, Stages *stages, const char *folder, Arena *arena,
                         Error *error) {
    specimen_extract(specimen, stages, arena);
    if (!folder_make(folder, arena, error))
        return false;
    for (int i = 0; i < stages->count; i++) {
        const char *path = arena_printf(arena, "%s/%s.png", folder, stages->items[i].name);
        if (!image_write_png(stages->items[i].image, path, arena, error))
            return false;
    }
    return picture_write_png(overlay_minutiae(specimen->print.grey, &specimen->template, 1, arena),
                             arena_printf(arena, "%s/minutiae.png", folder), arena, error);
}

static bool enhance_one(const void *context, const Input *input, Arena *arena, Error *error) {
    const Request *request = context;
    const char *output, *folder;
    if (!input_output_path(input, request->output, ".png", arena, &output, error) ||
        !input_output_path(input, request->stages, "", arena, &folder, error))
        return false;
    Stages kept = {0}, *stages = folder ? &kept : NULL;
    Specimen specimen = specimen_of(input->image, input->scale, stages, arena);
    if (request->working)
        return image_write_png(specimen.print.grey, output, arena, error);
    if (!specimen.has_print)
        input_note_no_print(input, "the map is white", arena);
    specimen_enhance(&specimen, &request->spec, stages, arena);
    bool ok = (!stages || write_stages(&specimen, stages, folder, arena, error)) &&
              image_write_png(specimen_original_map(&specimen, arena), output, arena, error);
    arena_free(&kept.arena);
    return ok;
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    Request request = {.output = option_text(arguments, &output_option),
                       .stages = option_text(arguments, &stages_option),
                       .working = option_count(arguments, &working_option) > 0};
    if (request.working && (request.stages || option_count(arguments, &one_enhancer_option)))
        return MISUSE(error, "--working enhances nothing, so it takes no --enhancer or --stages");
    Visitor visitor = {enhance_one, &request, {&output_option, &stages_option}};
    return option_enhancer(arguments, &request.spec, error) &&
           (inputs_are_dataset(arguments) || inputs_check_png(arguments, &output_option, error)) &&
           inputs_visit(arguments, &visitor, arena, error);
}

const Command enhance_command = {
    .name = "enhance",
    .operands = "IMAGE|DATASET",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "write the ridge map of an image, or of each one in a dataset",
    .details = "The map is the method's own, before any clean-up: a grey PNG of the input's size, "
               "with black ridges on white. A folder or a CSV manifest is worked on at the scale "
               "that 'run' would use, and the outputs keep the images' names.",
    .example = "ridgebench enhance 101_1.tif -o ridges.png --enhancer facet:L=3 --stages steps\n"
               "ridgebench enhance DB1_B -o ridges\n"
               "ridgebench enhance DB1_B -o working --working",
    .options = {&output_option, &one_enhancer_option, &dpi_option, &stages_option, &working_option,
                &threads_option},
    .run = run,
};
