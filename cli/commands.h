/* The table of commands. Adding one is a file in this folder and a row in commands.c. */
#pragma once

#include "cli/command.h"

int command_count(void);
const Command *command_at(int index);

/* All their names, for a message. */
const char *command_names(Arena *arena);

/* An unknown name is misuse, and the message lists the valid ones. */
bool command_find(const char *name, Arena *arena, const Command **command, Error *error);
