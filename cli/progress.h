/* Following a run on standard error, and stopping it cleanly. */
#pragma once

#include "eval/run/run.h"

/* Opens a database for writing, saying so if it has to wait for another writer. */
bool open_for_writing(const char *path, Db **db, Error *error);

/* Prints notes, and on a terminal a bar with the time left. Until progress_end, Ctrl-C and SIGTERM
 * ask the run to stop instead of ending the program. */
Observer progress_begin(Arena *arena);

/* Clears the bar. If a signal stopped the run, says so and ends the program by that signal. */
void progress_end(const Observer *observer);
