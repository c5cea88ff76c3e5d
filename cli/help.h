/* Help and the manual page, written to standard output from the commands' declarations. */
#pragma once

#include "cli/command.h"

void help_overview(void);
void help_command(const Command *command, Arena *arena);
void help_manual(Arena *arena);

/* Prints text wrapped for a terminal, with the cursor already at `column`; later lines start at
 * `indent`. Newlines in the text are kept, and one is added. */
void print_wrapped(const char *text, int column, int indent);

/* A term after `indent` spaces, and its explanation wrapped beside it from `column` on. */
void print_entry(int indent, const char *term, int column, const char *explanation);
