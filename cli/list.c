#include "cli/command.h"
#include "cli/help.h"
#include "enhance/enhancer.h"
#include "match/matcher.h"

#include <string.h>

enum { METHOD_INDENT = 2, METHOD_COLUMN = 13, PARAM_COLUMN = 30 };

static void print_method(const Method *method, const char *default_name, Arena *arena) {
    const char *mark = strcmp(method->name, default_name) == 0 ? " (the default)" : "";
    putchar('\n');
    print_entry(METHOD_INDENT, method->name, METHOD_COLUMN,
                arena_printf(arena, "%s%s", method->summary, mark));
    if (method->source)
        print_entry(0, "", METHOD_COLUMN, arena_printf(arena, "Source: %s", method->source));
    for (int i = 0; i < MOST_PARAMS && method->params[i].name; i++) {
        const Param *param = &method->params[i];
        print_entry(METHOD_COLUMN, arena_printf(arena, "%s=%s", param->name, param->initial),
                    PARAM_COLUMN,
                    arena_printf(arena, "%s (%s)", param->help, param_range(param, arena)));
    }
}

static bool run(const Arguments *arguments, Arena *arena, Error *error) {
    (void)arguments;
    (void)error;
    puts("Enhancers, for --enhancer name[:key=value,...], with each parameter's default:");
    for (int i = 0; i < enhancer_count(); i++)
        print_method(&enhancer_at(i)->method, DEFAULT_ENHANCER, arena);
    puts("\nMatchers, for --matcher name:");
    for (int i = 0; i < matcher_count(); i++)
        print_method(&matcher_at(i)->method, DEFAULT_MATCHER, arena);
    return true;
}

const Command list_command = {
    .name = "list",
    .summary = "show the enhancers and matchers, with their parameters",
    .example = "ridgebench list",
    .run = run,
};
