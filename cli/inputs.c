#include "cli/inputs.h"

#include "cli/batch.h"
#include "core/escape.h"
#include "image/io.h"
#include "image/scale.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const Option one_enhancer_option = {
    .name = "enhancer",
    .value = "SPEC",
    .initial = DEFAULT_ENHANCER,
    .help = "the method, as name[:key=value,...]; 'ridgebench list' shows them"};

bool option_enhancer(const Arguments *arguments, EnhancerSpec *spec, Error *error) {
    return enhancer_parse(option_text(arguments, &one_enhancer_option), spec, error);
}

bool inputs_read_loose(const Arguments *arguments, Arena *arena, Image *images, double *scale,
                       Error *error) {
    double dpi;
    if (!option_dpi(arguments, &dpi, error))
        return false;
    float periods[MOST_LOOSE_IMAGES];
    int count = operand_count(arguments);
    for (int i = 0; i < count; i++) {
        if (!image_read(operand_at(arguments, i), arena, &images[i], error))
            return false;
        periods[i] = dpi > 0 ? 0 : ridge_period_measure(images[i], arena);
    }
    *scale = dpi > 0 ? WORKING_DPI / dpi : scale_for_loose_images(periods, count);
    for (int i = 0; i < count; i++)
        if (!scale_check(images[i], *scale, error))
            return FAIL_IN(error, operand_at(arguments, i));
    if (dpi == 0 && *scale != 1)
        fprintf(stderr,
                "The ridges suggest %.0f dpi: working at scale %.3g. --dpi overrides this.\n",
                WORKING_DPI / *scale, *scale);
    return true;
}

bool inputs_check_png(const Arguments *arguments, const Option *option, Error *error) {
    const char *path = option_text(arguments, option);
    const char *extension = path ? path_extension(path) : "";
    return !*extension || strcasecmp(extension, "png") == 0 ||
           MISUSE(error, "--%s %s: the picture is a PNG, so its name must end in .png",
                  option->name, path);
}

/* The absolute form, with a final slash, of the longest part of a path that exists. */
static const char *existing_part(const char *path, Arena *arena) {
    const char *absolute;
    Error ignored;
    if (path_resolve(*path ? path : ".", arena, &absolute, &ignored))
        return arena_printf(arena, "%s/", absolute);
    return *path ? existing_part(path_folder(path, arena), arena) : "";
}

bool inputs_check_kept(const Arguments *arguments, const Option *option, Arena *arena,
                       Error *error) {
    const char *output = option_text(arguments, option);
    for (int i = 0; output && i < operand_count(arguments); i++) {
        const char *input = operand_at(arguments, i), *place = existing_part(input, arena);
        struct stat status;
        if (stat(input, &status) == 0 &&
            strncmp(existing_part(output, arena), place, strlen(place)) == 0)
            return MISUSE(error, "--%s %s would write %s the input %s; choose another place",
                          option->name, output, S_ISDIR(status.st_mode) ? "into" : "over", input);
    }
    return true;
}

bool input_output_path(const Input *input, const char *given, const char *suffix, Arena *arena,
                       const char **path, Error *error) {
    *path = given;
    if (!given || !input->stem)
        return true;
    *path = arena_printf(arena, "%s/%s%s", given, input->stem, suffix);
    const char *folder = arena_printf(arena, "%.*s", (int)(strrchr(*path, '/') - *path), *path);
    return folder_make(folder, arena, error);
}

void input_note_no_print(const Input *input, const char *consequence, Arena *arena) {
    fprintf(stderr, "%s: no fingerprint found, so %s\n", escape_terminal(input->path, arena),
            consequence);
}

bool inputs_visit(const Arguments *arguments, const Visitor *visitor, Arena *arena, Error *error) {
    for (int i = 0; visitor->outputs[i]; i++)
        if (!inputs_check_kept(arguments, visitor->outputs[i], arena, error))
            return false;
    if (!option_apply_threads(arguments, error))
        return false;
    if (inputs_are_dataset(arguments))
        return batch_visit(arguments, visitor, arena, error);
    Input input = {.path = operand_at(arguments, 0)};
    return inputs_read_loose(arguments, arena, &input.image, &input.scale, error) &&
           visitor->visit(visitor->context, &input, arena, error);
}
