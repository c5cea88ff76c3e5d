#include "dataset/labels.h"

#include <ctype.h>
#include <iconv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* SOCOFing's unaltered image is a finger's first impression. */
static int compare_impressions(const char *a, const char *b) {
    int order = (strcmp(b, "Real") == 0) - (strcmp(a, "Real") == 0);
    return order ? order : strverscmp(a, b);
}

static int compare_labelled(const void *first, const void *second) {
    const Labelled *a = first, *b = second;
    int order = strverscmp(a->finger, b->finger);
    if (!order)
        order = compare_impressions(a->sample.impression, b->sample.impression);
    return order ? order : strverscmp(a->sample.name, b->sample.name);
}

Dataset labels_group(Labelled *images, int count, Arena *arena) {
    qsort(images, (size_t)count, sizeof *images, compare_labelled);
    Dataset dataset = {.samples = NEW(arena, Sample, count),
                       .sample_count = count,
                       .fingers = NEW(arena, const char *, count)};
    for (int i = 0; i < count; i++) {
        if (i == 0 || strcmp(images[i].finger, images[i - 1].finger) != 0)
            dataset.fingers[dataset.finger_count++] = images[i].finger;
        dataset.samples[i] = images[i].sample;
        dataset.samples[i].finger = dataset.finger_count - 1;
    }
    return dataset;
}

const Sample *first_unlabelled(const Dataset *dataset) {
    return *dataset->fingers[0] ? NULL : dataset->samples;
}

static bool is_mated(const Dataset *dataset, const Sample *sample) {
    return sample[0].finger == sample[1].finger && *dataset->fingers[sample->finger];
}

const Sample *first_mated(const Dataset *dataset) {
    for (int i = 0; i + 1 < dataset->sample_count; i++)
        if (is_mated(dataset, &dataset->samples[i]))
            return &dataset->samples[i];
    return NULL;
}

const Sample *first_repeated(const Dataset *dataset) {
    for (int i = 0; i + 1 < dataset->sample_count; i++) {
        const Sample *sample = &dataset->samples[i];
        if (is_mated(dataset, sample) && strcmp(sample[0].impression, sample[1].impression) == 0)
            return sample;
    }
    return NULL;
}

bool labels_usable(const Dataset *dataset) {
    return !first_unlabelled(dataset) && first_mated(dataset) && dataset->finger_count > 1;
}

bool labels_check_complete(const Dataset *dataset, Error *error) {
    const Sample *stray = first_unlabelled(dataset);
    return !stray || FAIL(error, "the name %s does not say which finger it shows%s", stray->name,
                          dataset->finger_count > 1 ? "; if it is not a print, move it out" : "");
}

bool labels_check_pairs(const Dataset *dataset, Error *error) {
    if (!first_mated(dataset))
        return FAIL(error, "no genuine pairs: no two images show the same finger");
    return dataset->finger_count > 1 ||
           FAIL(error, "no impostor pairs: every image shows the same finger");
}

/* The label in plain letters, or as it is if it is in a script that has none. */
static char *without_accents(const char *label, iconv_t to_ascii, Arena *arena) {
    enum { MOST_GROWTH = 4 };
    size_t bytes = strlen(label) + 1, room = MOST_GROWTH * bytes;
    char *in = (char *)label, *plain = arena_take(arena, room), *out = plain;
    bool ok = iconv(to_ascii, &in, &bytes, &out, &room) != (size_t)-1 && !strchr(plain, '?');
    return ok ? plain : arena_printf(arena, "%s", label);
}

static const char *simplified(char *label) {
    char *out = label;
    for (const char *in = label; *in; in++) {
        bool in_number = out > label && isdigit((unsigned char)out[-1]);
        bool leading_zero = *in == '0' && !in_number && isdigit((unsigned char)in[1]);
        if (!leading_zero && !(strchr(". ", *in) && !in[1]) && !(*in == ' ' && out == label))
            *out++ = (char)tolower((unsigned char)*in);
    }
    *out = 0;
    return label;
}

/* Each finger, labelled by its simplified spelling. Transliteration needs a UTF-8 locale. */
static Labelled *simplified_fingers(const Dataset *dataset, Arena *arena) {
    Labelled *fingers = NEW(arena, Labelled, dataset->finger_count);
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(unicode);
    iconv_t to_ascii = iconv_open("ASCII//TRANSLIT", "UTF-8");
    for (int i = 0; i < dataset->finger_count; i++)
        fingers[i] = (Labelled){{.name = dataset->fingers[i], .impression = ""},
                                simplified(without_accents(dataset->fingers[i], to_ascii, arena))};
    iconv_close(to_ascii);
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return fingers;
}

bool labels_check_spelling(const Dataset *dataset, Arena *arena, Error *error) {
    Dataset alike = labels_group(simplified_fingers(dataset, arena), dataset->finger_count, arena);
    const Sample *pair = first_mated(&alike);
    return !pair || FAIL(error,
                         "the fingers \"%s\" and \"%s\" differ only in spelling (case, accents, "
                         "zeros or a full stop), so they may be one finger",
                         pair[0].name, pair[1].name);
}

static int compare_label(const void *label, const void *finger) {
    return strverscmp(label, *(const char *const *)finger);
}

bool labels_check_nesting(const Dataset *dataset, char separator, Arena *arena, Error *error) {
    for (int i = 0; i < dataset->sample_count; i++) {
        const Sample *sample = &dataset->samples[i];
        char *start = arena_printf(arena, "%s", dataset->fingers[sample->finger]);
        for (char *cut; (cut = strrchr(start, separator));) {
            *cut = 0;
            if (bsearch(start, dataset->fingers, (size_t)dataset->finger_count, sizeof(char *),
                        compare_label))
                return FAIL(error, "%s may belong to finger \"%s\" or to a finger \"%s\"",
                            sample->name, start, dataset->fingers[sample->finger]);
        }
    }
    return true;
}
