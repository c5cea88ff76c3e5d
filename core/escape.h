/* Users' text, made to stay text in each language that we write. Control characters such as line
 * breaks become spaces, except in JSON, which can hold them; bytes that are not UTF-8 become `?`.
 * CSV is in core/csv.h. */
#pragma once

#include "core/arena.h"

/* One line that cannot steer a terminal. */
const char *escape_terminal(const char *text, Arena *arena);

/* For element content and for attribute values in either kind of quotes. */
const char *escape_html(const char *text, Arena *arena);

const char *escape_markdown(const char *text, Arena *arena);
const char *escape_latex(const char *text, Arena *arena);

/* One word for a POSIX shell, quoted only if it must be. Control characters stay. */
const char *escape_shell(const char *text, Arena *arena);

/* These two include their quotes. The gnuplot string is for text that is set `noenhanced`. */
const char *escape_json(const char *text, Arena *arena);
const char *escape_gnuplot(const char *text, Arena *arena);

/* How many characters UTF-8 text has. */
int text_length(const char *text);

/* A list such as "a, b" with one more item. It starts as "". */
const char *text_listed(const char *list, const char *item, Arena *arena);
