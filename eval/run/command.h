/* A user's method as a program that turns one image file into another. */
#pragma once

#include "core/hash.h"
#include "eval/specimen.h"

#include <stdatomic.h>

typedef struct {
    const char **words; /* with marks where the two files go */
    int word_count;
    Hash key; /* of the words, and of the contents of the program and of every file they name */
    int seconds;
    const atomic_bool *stop;
} UserCommand;

/* Splits the text into words as a shell would, with its quotes, ~ and $VARIABLES; but once, and
 * before {in} and {out} become file names. */
bool user_command_parse(const char *text, Arena *arena, UserCommand *command, Error *error);

typedef struct {
    Image output;
    const char *failure; /* NULL if there is an output */
    double cpu_seconds;
} CommandOutcome;

/* Runs it on a specimen's working image, through two files whose paths start with `stem`. That the
 * program fails is an outcome; this fails only if the program could not be given its chance. */
bool user_command_run(const UserCommand *command, const Specimen *specimen, const char *stem,
                      Arena *arena, CommandOutcome *outcome, Error *error);

/* Whether a stored failure, which may be NULL, came from a command; and whether from a time limit
 * below this command's. */
bool failure_is_of_command(const char *failure);
bool failure_is_crash(const char *failure); /* any of those but the time limit */
bool failure_needed_more_time(const char *failure, const UserCommand *command);
