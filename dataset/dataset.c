#include "dataset/dataset.h"

#include "core/escape.h"
#include "core/file.h"
#include "dataset/describe.h"
#include "dataset/draft.h"
#include "dataset/guess.h"
#include "dataset/labels.h"
#include "dataset/manifest.h"

#include <string.h>
#include <sys/stat.h>

bool name_is_synthetic(const char *path) {
    return strncmp(path_name(path), SYNTHETIC_PREFIX, strlen(SYNTHETIC_PREFIX)) == 0;
}

/* The name that the user gave, which for a link is not that of its target. */
static const char *folder_name(const char *path, const char *resolved, Arena *arena) {
    char *given = arena_printf(arena, "%s", path);
    for (size_t length = strlen(given); length > 1 && given[length - 1] == '/';)
        given[--length] = 0;
    const char *name = path_name(given);
    return name[strspn(name, ".")] ? name : path_name(resolved);
}

static bool identify(Dataset *dataset, const char *path, Arena *arena, Error *error) {
    for (int i = 0; i < dataset->sample_count; i++)
        dataset->synthetic = dataset->synthetic || name_is_synthetic(dataset->samples[i].name);
    return path_resolve(path, arena, &dataset->source, error);
}

/* Where a finger's images repeat a name in several folders, the folder tells them apart. */
static void add_folders_to_impressions(Dataset *dataset, Arena *arena) {
    Labelled *images = NEW(arena, Labelled, dataset->sample_count);
    for (int i = 0; i < dataset->sample_count; i++) {
        Sample sample = dataset->samples[i];
        sample.impression = path_join(path_folder(sample.name, arena), sample.impression, arena);
        images[i] = (Labelled){sample, dataset->fingers[sample.finger]};
    }
    dataset->samples = labels_group(images, dataset->sample_count, arena).samples;
}

static bool complete_folder(const Listing *listing, Arena *arena, Dataset *dataset, Error *error) {
    if (first_repeated(dataset))
        add_folders_to_impressions(dataset, arena);
    for (int i = 0; i < dataset->sample_count; i++)
        dataset->samples[i].path = path_join(listing->folder, dataset->samples[i].name, arena);
    dataset->ignored_count = listing->other_count;
    dataset->ignored = listing->other_count ? listing->others[0] : NULL;
    if (!identify(dataset, listing->folder, arena, error))
        return false;
    dataset->name = folder_name(listing->folder, dataset->source, arena);
    return true;
}

static bool list_some_images(const char *folder, Arena *arena, Listing *listing, Error *error) {
    if (!folder_list(folder, arena, listing, error))
        return false;
    return listing->image_count > 0 ||
           FAIL(error, "%s: no images (PNG, TIFF, BMP, PGM, JPEG, JPEG 2000 or WSQ) in it%s%s",
                folder, listing->other_count ? ", only files such as " : "",
                listing->other_count ? listing->others[0] : "");
}

bool dataset_draft(const char *folder, Labelling labelling, Arena *arena, Dataset *dataset,
                   const char **doubt, Error *error) {
    Listing listing;
    if (!list_some_images(folder, arena, &listing, error))
        return false;
    Names names = names_split(&listing, arena);
    Error why;
    bool sure;
    if (labelling.pattern && !names_by_pattern(names, labelling.pattern, arena, dataset, error))
        return false;
    if (labelling.rule && !labelling.pattern)
        *dataset = names_by_rule(names, *labelling.rule, arena);
    if (labelling.rule || labelling.pattern)
        sure = labels_check_complete(dataset, &why) && labels_check_pairs(dataset, &why);
    else
        sure = names_guess(names, arena, dataset, &why);
    *doubt = sure ? NULL : arena_printf(arena, "%s", why.message);
    return complete_folder(&listing, arena, dataset, error);
}

/* A line for each rule that would give pairs, with what it would make of the folder. */
static const char *describe_rules(const char *folder, Arena *arena) {
    const char *lines = "", *doubt;
    for (Rule rule = 0; rule < RULES; rule++) {
        Dataset dataset;
        Error ignored;
        if (!dataset_draft(folder, (Labelling){.rule = &rule}, arena, &dataset, &doubt, &ignored) ||
            doubt)
            continue;
        const Sample *first = first_mated(&dataset), *last = first;
        while (last + 1 < dataset.samples + dataset.sample_count && last[1].finger == first->finger)
            last++;
        lines = arena_printf(arena, "%s  --by %-14s %s:\n%22s%s; mates such as %s and %s\n", lines,
                             rule_names[rule], dataset.scheme, "",
                             describe_fingers(&dataset, arena), first->name, last->name);
    }
    return lines;
}

static bool open_folder(const char *folder, Arena *arena, Dataset *dataset, Error *error) {
    const char *doubt;
    if (!dataset_draft(folder, (Labelling){0}, arena, dataset, &doubt, error))
        return false;
    if (!doubt)
        return true;
    const char *manifest = escape_shell(arena_printf(arena, "%s.csv", dataset->name), arena);
    return FAIL(error,
                "%s: %s.\nThe names were read as follows.\n%s\n"
                "To say which finger each image shows, write a manifest, correct it, and use it "
                "in place of the folder:\n  ridgebench manifest %s -o %s\n"
                "These options of that command fill it in other ways:\n%s"
                "  --pattern REGEX     the finger is what the expression's groups capture",
                folder, doubt, dataset_describe(dataset, NULL, arena), escape_shell(folder, arena),
                manifest, describe_rules(folder, arena));
}

static bool open_manifest(const char *path, Arena *arena, Dataset *dataset, Error *error) {
    if (name_is_image(path))
        return FAIL(error, "%s: a dataset is a folder of images or a CSV manifest, not one image",
                    path);
    if (!manifest_read(path, arena, dataset, error) || !identify(dataset, path, arena, error))
        return false;
    dataset->name = path_stem(path, arena);
    return labels_check_pairs(dataset, error) ||
           FAIL(error, "%s: %s.\n%s", path, error->message, dataset_describe(dataset, NULL, arena));
}

bool dataset_open(const char *path, Arena *arena, Dataset *dataset, Error *error) {
    struct stat status;
    bool is_file = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
    return (is_file ? open_manifest : open_folder)(path, arena, dataset, error);
}
