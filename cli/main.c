/* Chooses the command, and turns its outcome into a message and an exit status. */
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "core/version.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { EXIT_OK, EXIT_FAILED, EXIT_MISUSE };

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static bool run(const Command *command, int count, char **words, Arena *arena, Error *error) {
    const Arguments *arguments;
    if (!arguments_parse(command, count, words, arena, &arguments, error))
        return false;
    if (!arguments_want_help(arguments))
        return command->run(arguments, arena, error);
    help_command(command, arena);
    return true;
}

/* Sets `command` as soon as it is known, so that a message can point to its help. */
static bool dispatch(int count, char **words, const Command **command, Arena *arena, Error *error) {
    if (count < 2)
        return MISUSE(error, "no command given; the commands are %s", command_names(arena));
    if (strcmp(words[1], "--version") == 0) {
        printf("ridgebench %s\n", version_build());
    } else if (strcmp(words[1], "--manual") == 0) {
        help_manual(arena);
    } else if (!is_help(words[1])) {
        return command_find(words[1], arena, command, error) &&
               run(*command, count - 1, words + 1, arena, error);
    } else if (count == 2) {
        help_overview();
    } else {
        if (!command_find(words[2], arena, command, error))
            return false;
        help_command(*command, arena);
    }
    return true;
}

static bool flush_results(Error *error) {
    if (fflush(stdout) != 0)
        return FAIL(error, "standard output: %s", strerror(errno));
    return !ferror(stdout) || FAIL(error, "standard output: a write failed");
}

static int complain(const Command *command, const Error *error) {
    fflush(stdout);
    fprintf(stderr, "ridgebench: %s\n", error->message);
    if (!error->misuse)
        return EXIT_FAILED;
    fprintf(stderr, "See 'ridgebench %s%s--help'.\n", command ? command->name : "",
            command ? " " : "");
    return EXIT_MISUSE;
}

int main(int count, char **words) {
    Arena arena = {0};
    Error error = {0};
    const Command *command = NULL;
    bool ok = dispatch(count, words, &command, &arena, &error) && flush_results(&error);
    arena_free(&arena);
    return ok ? EXIT_OK : complain(command, &error);
}
