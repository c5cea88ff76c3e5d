/* Writing out a study: the papers' tables, curves and panels, and the verdicts on their claims. */
#pragma once

#include "eval/reproduce/study.h"

/* Fills a folder that exists, as docs/reproduce.md lists, and then writes all the tables to
 * `stream` as text. A figure that cannot be drawn, as without gnuplot, is reported there and is no
 * failure. */
bool reproduction_write(const Study *study, const char *folder, FILE *stream, Arena *arena,
                        Error *error);
