/* Assertions on decoded images. */
#pragma once

#include "core/file.h"
#include "image/image.h"

/* These fail the test if the file is refused. */
Image decoded(Bytes file);
Image loaded(const char *path);

/* Fails the test unless the sizes are equal and no pixel differs by more than `tolerance`. */
void assert_pixels_near(Image image, Image expected, int tolerance);

void assert_refused(Bytes file, const char *cause);

/* However the file is cut short, it is refused as truncated or still gives every pixel. */
void assert_cuts_are_noticed(Bytes file);

/* A copy with some bytes replaced. */
Bytes patched(Bytes file, size_t at, const char *bytes, size_t count);
