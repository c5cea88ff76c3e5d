/* A score as text that reads back as the same number. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

enum { SCORE_TEXT_BYTES = 32 };

/* Short for a score that was typed with few digits. Gives `text`. */
static inline const char *score_text(double score, char *text) {
    snprintf(text, SCORE_TEXT_BYTES, "%.15g", score);
    if (strtod(text, NULL) != score)
        snprintf(text, SCORE_TEXT_BYTES, "%.17g", score);
    return text;
}
