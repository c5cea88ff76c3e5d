#include "dataset/describe.h"

#include "core/numeric.h"
#include "dataset/labels.h"

#include <inttypes.h>
#include <limits.h>

static const char *counted(int64_t count, const char *noun, Arena *arena) {
    return arena_printf(arena, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *describe_fingers(const Dataset *dataset, Arena *arena) {
    int *sizes = NEW_ZEROED(arena, int, dataset->finger_count);
    for (int i = 0; i < dataset->sample_count; i++)
        sizes[dataset->samples[i].finger]++;
    int fingers = 0, fewest = INT_MAX, most = 0, alone = 0;
    for (int i = 0; i < dataset->finger_count; i++) {
        if (!sizes[i] || !*dataset->fingers[i])
            continue;
        fingers++;
        fewest = min_int(fewest, sizes[i]);
        most = max_int(most, sizes[i]);
        alone += sizes[i] == 1;
    }
    if (!fingers)
        return "no fingers";
    return arena_printf(arena, "%s, %s%s each%s", counted(fingers, "finger", arena),
                        fewest < most ? arena_printf(arena, "%d to ", fewest) : "",
                        counted(most, "impression", arena),
                        alone && most > 1 ? arena_printf(arena, " (%d without a mate)", alone)
                                          : "");
}

static const char *describe_pairs(const Pairs *pairs, Arena *arena) {
    if (!pairs)
        return "";
    bool sampled = pairs->impostor < pairs->impostors_possible;
    return arena_printf(arena, "; %" PRId64 " genuine and %" PRId64 " impostor pairs%s",
                        pairs->genuine, pairs->impostor,
                        sampled ? arena_printf(arena, " (a seeded sample of %" PRId64 ")",
                                               pairs->impostors_possible)
                                : "");
}

static const char *describe_sample(const Dataset *dataset, const Sample *sample, Arena *arena) {
    const char *finger = dataset->fingers[sample->finger];
    if (!*finger)
        return arena_printf(arena, "\n    %s has no finger", sample->name);
    return arena_printf(arena, "\n    %s is finger \"%s\", impression \"%s\"", sample->name, finger,
                        sample->impression);
}

/* Two mates if there are any, and the last image. */
static const char *describe_examples(const Dataset *dataset, Arena *arena) {
    const Sample *first = first_mated(dataset),
                 *last = &dataset->samples[dataset->sample_count - 1];
    if (!first)
        first = dataset->samples;
    return arena_printf(arena, "%s%s%s", describe_sample(dataset, first, arena),
                        last > first ? describe_sample(dataset, first + 1, arena) : "",
                        last > first + 1 ? describe_sample(dataset, last, arena) : "");
}

static const char *describe_ignored(const Dataset *dataset, Arena *arena) {
    if (!dataset->ignored_count)
        return "";
    return arena_printf(arena, "\n  left out, not being images: %s, such as %s",
                        counted(dataset->ignored_count, "file", arena), dataset->ignored);
}

const char *dataset_describe(const Dataset *dataset, const Pairs *pairs, Arena *arena) {
    const char *kind = dataset->synthetic ? "synthetic image" : "image";
    return arena_printf(arena, "%s: %s of %s%s\n  %s:%s%s", dataset->name,
                        counted(dataset->sample_count, kind, arena),
                        describe_fingers(dataset, arena), describe_pairs(pairs, arena),
                        dataset->scheme, describe_examples(dataset, arena),
                        describe_ignored(dataset, arena));
}
