/* A command declares its options once; parsing, --help and the manual page come from that. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

#include <stdint.h>

typedef struct {
    const char *name;    /* without the dashes */
    char letter;         /* the short form, or 0 */
    const char *value;   /* what it takes, such as "FILE"; NULL for a flag */
    const char *initial; /* the default, as a user would type it; or NULL */
    bool repeats, required;
    const char *help;
} Option;

/* A parsed command line. */
typedef struct Arguments Arguments;

enum { MOST_OPTIONS = 20, ANY_NUMBER = 1 << 30 };

typedef struct {
    const char *name;
    const char *operands; /* for the usage line, such as "DATASET..." */
    int fewest_operands, most_operands;
    const char *summary;                 /* one line, with no capital or full stop */
    const char *details;                 /* paragraphs, not wrapped; or NULL */
    const char *example;                 /* command lines */
    const Option *options[MOST_OPTIONS]; /* up to the first NULL */
    /* Results go to standard output and messages to standard error; main prints the error. */
    bool (*run)(const Arguments *arguments, Arena *arena, Error *error);
} Command;

int operand_count(const Arguments *arguments);
const char *operand_at(const Arguments *arguments, int index);

/* How often an option was given, and each of its values. */
int option_count(const Arguments *arguments, const Option *option);
const char *option_at(const Arguments *arguments, const Option *option, int index);

/* The value given, else the default, else NULL. */
const char *option_text(const Arguments *arguments, const Option *option);

/* The same as a whole number in a range, or as an index into a NULL-ended list of choices.
 * With neither a value nor a default, they succeed and leave the result as it was. */
bool option_whole(const Arguments *arguments, const Option *option, int64_t low, int64_t high,
                  int64_t *value, Error *error);
bool option_choice(const Arguments *arguments, const Option *option, const char *const *choices,
                   int *index, Error *error);

/* The same for any word, such as an operand. `kind` names it in the message, as in "plot". */
bool word_choice(const char *kind, const char *word, const char *const *choices, int *index,
                 Error *error);

/* The whole command line, quoted so that a shell repeats it. */
const char *arguments_quoted(const Arguments *arguments, Arena *arena);

/* Options that several commands share. */
extern const Option db_option, dpi_option, threads_option;

/* --dpi as a number; 0 for auto. */
bool option_dpi(const Arguments *arguments, double *dpi, Error *error);

/* Applies --threads to OpenMP; the default is the CPUs that the process may use. */
bool option_apply_threads(const Arguments *arguments, Error *error);
