/* Parsing a command line against a command's declaration. Commands read it through command.h. */
#pragma once

#include "cli/command.h"

/* `words` starts with the command's name. Nothing more is checked once --help is seen. */
bool arguments_parse(const Command *command, int count, char **words, Arena *arena,
                     const Arguments **arguments, Error *error);

bool arguments_want_help(const Arguments *arguments);

static inline int command_option_count(const Command *command) {
    int count = 0;
    while (count < MOST_OPTIONS && command->options[count])
        count++;
    return count;
}
