/* NBIS's mindtct, as libfprint has it. */
#include "bench/bench.h"

#include "core/clock.h"

#include <fp-image.h>
#include <string.h>

/* Finding no minutiae is an error to libfprint, but took its time all the same. */
static void finish(GObject *image, GAsyncResult *result, gpointer done) {
    fp_image_detect_minutiae_finish(FP_IMAGE(image), result, NULL);
    *(bool *)done = true;
}

/* The work happens on one of GLib's threads, so the clock is the whole process's. */
double mindtct_seconds(Image image) {
    FpImage *copy = fp_image_new(image.width, image.height);
    memcpy((guchar *)fp_image_get_data(copy, NULL), image.pixels, image_area(image));
    bool done = false;
    double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    fp_image_detect_minutiae(copy, NULL, finish, &done);
    while (!done)
        g_main_context_iteration(NULL, TRUE);
    double seconds = clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
    g_object_unref(copy);
    return seconds;
}
