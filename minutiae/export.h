/* Minutiae in the formats of other programs. Angles there are degrees, anticlockwise as seen. */
#pragma once

#include "minutiae/template.h"

typedef enum {
    MINUTIAE_CSV, /* x,y,angle_deg,type,quality; origin top left */
    MINUTIAE_XYT, /* NBIS's own convention, for bozorth3: origin bottom left, angles reversed */
    MINUTIAE_ISO, /* ISO/IEC 19794-2:2005, one view; it holds the best 255 minutiae at most */
} MinutiaeFormat;

/* Their names, which are also their files' extensions; NULL-ended. */
extern const char *const minutiae_format_names[];

/* The image whose pixels the positions are in. */
typedef struct {
    int width, height;
    double dpi;
} Frame;

/* Failed writes are left in the stream. */
void minutiae_export(const Template *template, Frame frame, MinutiaeFormat format, FILE *stream,
                     Arena *arena);
