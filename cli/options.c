/* Options as numbers and choices, and the options that several commands share. */
#include "cli/command.h"
#include "cli/suggest.h"

#include <errno.h>
#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { LOWEST_DPI = 50, HIGHEST_DPI = 5000, MOST_THREADS = 1024 };

const Option db_option = {
    .name = "db", .value = "FILE", .initial = "ridgebench.db", .help = "the database of results"};

const Option dpi_option = {
    .name = "dpi",
    .value = "N|auto",
    .initial = "auto",
    .help = "the images' true resolution: 500 means no resampling, and auto measures the ridges"};

const Option threads_option = {
    .name = "threads",
    .value = "N",
    .help = "how many threads to use (default: one for each CPU that the process may use)"};

bool option_whole(const Arguments *arguments, const Option *option, int64_t low, int64_t high,
                  int64_t *value, Error *error) {
    const char *text = option_text(arguments, option);
    if (!text)
        return true;
    char *end;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (errno || *end || number < low || number > high)
        return MISUSE(error, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                      option->name, low, high, text);
    *value = number;
    return true;
}

bool word_choice(const char *kind, const char *word, const char *const *choices, int *index,
                 Error *error) {
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], word) == 0) {
            *index = i;
            return true;
        }
    Arena scratch = {0};
    error_set(error, true, "%s", unknown_name(kind, word, choices, &scratch));
    arena_free(&scratch);
    return false;
}

bool option_choice(const Arguments *arguments, const Option *option, const char *const *choices,
                   int *index, Error *error) {
    const char *text = option_text(arguments, option);
    return !text || word_choice(option->name, text, choices, index, error);
}

bool option_dpi(const Arguments *arguments, double *dpi, Error *error) {
    const char *text = option_text(arguments, &dpi_option);
    char *end;
    *dpi = strtod(text, &end);
    if (strcmp(text, "auto") == 0 || (!*end && *dpi >= LOWEST_DPI && *dpi <= HIGHEST_DPI))
        return true;
    return MISUSE(error, "--dpi takes auto or a number from %d to %d, not '%s'", LOWEST_DPI,
                  HIGHEST_DPI, text);
}

bool option_apply_threads(const Arguments *arguments, Error *error) {
    int64_t threads = omp_get_max_threads();
    if (!option_whole(arguments, &threads_option, 1, MOST_THREADS, &threads, error))
        return false;
    omp_set_num_threads((int)threads);
    return true;
}
