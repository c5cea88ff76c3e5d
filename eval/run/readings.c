#include "eval/run/readings.h"

#include "eval/run/output.h"

static int count_flagged(const Experiment *e, const StoredImage *images, int flag) {
    int count = 0;
    for (int i = 0; i < e->images; i++)
        count += (images[i].reading & flag) != 0;
    return count;
}

static void note_reading(const Crew *crew, const Experiment *e, const StoredImage *images,
                         int read) {
    int grey = count_flagged(e, images, READ_AS_GREY);
    int inverted = count_flagged(e, images, READ_INVERTED);
    int resized = count_flagged(e, images, READ_RESIZED);
    const char *kind = grey == 0      ? "binary maps"
                       : grey >= read ? "grey images, binarised as threshold does it,"
                                      : "binary maps and grey images";
    const char *size = resized ? ", brought to the working scale" : "";
    if (inverted == 0 || inverted >= read)
        crew_note(crew, "%s on %s: %s with %s%s", e->enhancer, e->dataset, kind,
                  inverted ? "white ridges (inverted to match the originals)" : "dark ridges",
                  size);
    else
        crew_note(
            crew,
            "%s on %s: %s with dark ridges in %d and white ridges (inverted) in %d%s; a mix is "
            "unusual, so check that they were made from these images",
            e->enhancer, e->dataset, kind, read - inverted, inverted, size);
}

bool readings_review(const Crew *crew, const Experiment *e, const StoredImage *images,
                     Error *error) {
    int read = 0, astray = count_flagged(e, images, READ_ASTRAY);
    for (int i = 0; i < e->images; i++)
        read += !images[i].failure || images[i].minutiae > 0;
    if (astray > 0) {
        const StoredImage *first = images;
        while (!(first->reading & READ_ASTRAY))
            first++;
        error_set(error, false,
                  "%s on %s: in %d of %d outputs, the first for %s, the ridges are not where the "
                  "print has them; were they made from other images, or shifted or flipped?",
                  e->enhancer, e->dataset, astray, read, first->name);
        if (2 * astray > read)
            return false;
        crew_note(crew, "%s", error->message);
    }
    note_reading(crew, e, images, read);
    return true;
}
