/* Score files without a header, with fields between spaces or tabs and the score last: pyeer's
 * and bob.measure's. Blank lines and lines that start with # are passed over. */
#pragma once

#include "eval/exchange/score_set.h"

/* Whether the file starts with `label score` lines, and has some of each label among them. */
bool plain_is_bob(const char *path);

bool plain_read_bob(const char *path, ScoreSet *set, Error *error);

/* Lines of exactly three fields name the probe and the gallery image. */
bool plain_read_pyeer(const char *path, bool genuine, ScoreSet *set, Error *error);
