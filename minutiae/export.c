#include "minutiae/export.h"

#include "core/numeric.h"
#include "image/io.h"

#include <stdlib.h>

const char *const minutiae_format_names[] = {"csv", "xyt", "iso", NULL};

enum {
    ISO_FIXED_BYTES = 24 + 4 + 2, /* the header, the view's header, the length of extended data */
    ISO_MINUTIA_BYTES = 6,
    ISO_MOST_MINUTIAE = 255,
    ISO_POSITION_BITS = 14,
    ISO_ENDING = 1,
    ISO_BIFURCATION = 2,
};

_Static_assert(IMAGE_MOST_SIDE <= 1 << ISO_POSITION_BITS, "every position fits an ISO record");

static const double CM_PER_INCH = 2.54;

/* The direction anticlockwise as seen, in [0, steps) for a whole turn. */
static int angle_in(int steps, Minutia minutia) {
    return (int)lround(steps * (1 - minutia.direction / (2 * M_PI))) % steps;
}

static int pixel_of(float position, int size) {
    return clamp_int((int)lroundf(position), 0, size - 1);
}

/* Never 0, which in ISO's format means that quality was not measured. */
static int percent_of(float quality) {
    return clamp_int((int)lroundf(100 * quality), 1, 100);
}

static void write_csv(const Template *template, FILE *stream) {
    fputs("x,y,angle_deg,type,quality\n", stream);
    for (int i = 0; i < template->count; i++) {
        Minutia minutia = template->minutiae[i];
        fprintf(stream, "%.1f,%.1f,%.1f,%s,%.2f\n", minutia.x, minutia.y,
                angle_in(3600, minutia) / 10.0,
                minutia.kind == MINUTIA_ENDING ? "ending" : "bifurcation", minutia.quality);
    }
}

static void write_xyt(const Template *template, Frame frame, FILE *stream) {
    for (int i = 0; i < template->count; i++) {
        Minutia minutia = template->minutiae[i];
        fprintf(stream, "%d %d %d %d\n", pixel_of(minutia.x, frame.width),
                frame.height - pixel_of(minutia.y, frame.height),
                (angle_in(360, minutia) + 180) % 360, percent_of(minutia.quality));
    }
}

static void put_big_endian(int value, int bytes, FILE *stream) {
    while (bytes-- > 0)
        fputc(value >> 8 * bytes & 0xff, stream);
}

static int better_first(const void *a, const void *b) {
    const Minutia *first = a, *second = b;
    return (first->quality < second->quality) - (first->quality > second->quality);
}

static Template best_of(const Template *template, int most, Arena *arena) {
    if (template->count <= most)
        return *template;
    Minutia *sorted =
        arena_copy(arena, template->minutiae, sizeof *sorted * (size_t) template->count);
    qsort(sorted, (size_t) template->count, sizeof *sorted, better_first);
    return (Template){.count = most, .minutiae = sorted};
}

static float mean_quality(const Template *template) {
    float sum = 0;
    for (int i = 0; i < template->count; i++)
        sum += template->minutiae[i].quality;
    return sum / (float)max_int(template->count, 1);
}

static void write_iso_header(int count, Frame frame, FILE *stream) {
    static const char format_and_version[] = "FMR\0 20";
    int per_cm = (int)lround(frame.dpi / CM_PER_INCH);
    fwrite(format_and_version, 1, sizeof format_and_version, stream);
    put_big_endian(ISO_FIXED_BYTES + ISO_MINUTIA_BYTES * count, 4, stream);
    put_big_endian(0, 2, stream); /* the sensor is unknown */
    put_big_endian(frame.width, 2, stream);
    put_big_endian(frame.height, 2, stream);
    put_big_endian(per_cm, 2, stream);
    put_big_endian(per_cm, 2, stream);
    fputc(1, stream); /* views */
    fputc(0, stream); /* reserved */
}

static void write_iso_view(const Template *template, Frame frame, FILE *stream) {
    fputc(0, stream); /* the finger is unknown */
    fputc(0, stream); /* the first view, of a plain live scan */
    fputc(percent_of(mean_quality(template)), stream);
    fputc(template->count, stream);
    for (int i = 0; i < template->count; i++) {
        Minutia minutia = template->minutiae[i];
        int type = minutia.kind == MINUTIA_ENDING ? ISO_ENDING : ISO_BIFURCATION;
        put_big_endian(type << ISO_POSITION_BITS | pixel_of(minutia.x, frame.width), 2, stream);
        put_big_endian(pixel_of(minutia.y, frame.height), 2, stream);
        fputc(angle_in(256, minutia), stream);
        fputc(percent_of(minutia.quality), stream);
    }
    put_big_endian(0, 2, stream); /* no extended data */
}

static void write_iso(const Template *template, Frame frame, FILE *stream, Arena *arena) {
    Template best = best_of(template, ISO_MOST_MINUTIAE, arena);
    write_iso_header(best.count, frame, stream);
    write_iso_view(&best, frame, stream);
}

void minutiae_export(const Template *template, Frame frame, MinutiaeFormat format, FILE *stream,
                     Arena *arena) {
    if (format == MINUTIAE_ISO)
        write_iso(template, frame, stream, arena);
    else if (format == MINUTIAE_XYT)
        write_xyt(template, frame, stream);
    else
        write_csv(template, stream);
}
