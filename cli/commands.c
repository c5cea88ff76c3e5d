#include "cli/commands.h"

#include "cli/suggest.h"
#include "core/numeric.h"

#include <string.h>

extern const Command run_command, table_command, plot_command, report_command, reproduce_command,
    enhance_command, minutiae_command, match_command, import_command, export_command, merge_command,
    synth_command, manifest_command, list_command;

static const Command *const commands[] = {
    &run_command,     &table_command,    &plot_command,     &report_command, &reproduce_command,
    &enhance_command, &minutiae_command, &match_command,    &import_command, &export_command,
    &merge_command,   &synth_command,    &manifest_command, &list_command,
};

int command_count(void) {
    return COUNT_OF(commands);
}

const Command *command_at(int index) {
    return commands[index];
}

static const char *const *list_names(Arena *arena) {
    const char **names = NEW_ZEROED(arena, const char *, command_count() + 1);
    for (int i = 0; i < command_count(); i++)
        names[i] = command_at(i)->name;
    return names;
}

const char *command_names(Arena *arena) {
    return names_joined(list_names(arena), arena);
}

bool command_find(const char *name, Arena *arena, const Command **command, Error *error) {
    for (int i = 0; i < command_count(); i++)
        if (strcmp(command_at(i)->name, name) == 0) {
            *command = command_at(i);
            return true;
        }
    return MISUSE(error, "%s", unknown_name("command", name, list_names(arena), arena));
}
