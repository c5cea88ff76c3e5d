#include "cli/command.h"

#include "core/file.h"
#include "dataset/describe.h"
#include "dataset/draft.h"
#include "dataset/manifest.h"

#include <unistd.h>

static const Option output_option = {
    "output", 'o', "FILE",
    .help = "where to write it, with paths relative to it; without this it goes to standard "
            "output, with absolute paths"};
static const Option by_option = {
    "by", 0, "RULE",
    .help = "what the finger is: prefix (the name before its last separator), folder, "
            "folder+prefix, folder-name (the innermost folder's name) or stem (the whole name)"};
static const Option pattern_option = {
    "pattern", 0, "REGEX",
    .help = "a POSIX extended regular expression over each path within the folder; its groups, "
            "joined, are the finger"};
static const Option force_option = {"force", .help = "replace an existing file"};

static bool write_file(const Dataset *dataset, const char *path, Arena *arena, Error *error) {
    const char *home = path_folder(path, arena);
    Output output;
    if (!path_resolve(*home ? home : ".", arena, &home, error) ||
        !output_open(path, arena, &output, error))
        return false;
    manifest_write(output.stream, dataset, home, arena);
    return output_commit(&output, error);
}

static bool read_labelling(const Arguments *arguments, Rule *rule, Labelling *labelling,
                           Error *error) {
    *labelling = (Labelling){.pattern = option_text(arguments, &pattern_option)};
    if (!option_count(arguments, &by_option))
        return true;
    if (labelling->pattern)
        return MISUSE(error, "give either --by or --pattern");
    int index;
    if (!option_choice(arguments, &by_option, rule_names, &index, error))
        return false;
    *rule = (Rule)index;
    labelling->rule = rule;
    return true;
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    const char *path = option_text(arguments, &output_option), *doubt;
    Rule rule;
    Labelling labelling;
    Dataset dataset;
    if (!read_labelling(arguments, &rule, &labelling, error))
        return false;
    if (path && !option_count(arguments, &force_option) && access(path, F_OK) == 0)
        return FAIL(error, "%s exists, and may hold corrections; --force replaces it", path);
    if (!dataset_draft(operand_at(arguments, 0), labelling, arena, &dataset, &doubt, error))
        return false;
    if (!path)
        manifest_write(stdout, &dataset, NULL, arena);
    else if (!write_file(&dataset, path, arena, error))
        return false;
    fprintf(stderr, "%s\n", dataset_describe(&dataset, NULL, arena));
    if (doubt)
        fprintf(stderr, "Correct the manifest before using it: %s.\n", doubt);
    return true;
}

const Command manifest_command = {
    .name = "manifest",
    .operands = "FOLDER",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "write a folder's images and fingers as a CSV file, for correcting labels",
    .details = "The file has a row for each image, with its path, finger, impression and an empty "
               "dpi. Edit it in any spreadsheet, and give it to run in place of the folder. It is "
               "written even if the names are ambiguous; an image whose name says nothing gets an "
               "empty finger.",
    .example = "ridgebench manifest prints -o prints.csv\n"
               "ridgebench manifest prints -o prints.csv --pattern '^([0-9]+)_.*_([LR][0-9])'",
    .options = {&output_option, &by_option, &pattern_option, &force_option},
    .run = run,
};
