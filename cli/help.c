#include "cli/help.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "core/version.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LINE_COLUMNS = 80, COMMAND_COLUMN = 13, OPTION_COLUMN = 28 };

static const char purpose[] = "compare fingerprint enhancement methods by recognition error";

static const char description[] =
    "ridgebench runs each enhancement method through one minutiae extractor and one matcher, "
    "keeps the scores in a SQLite file, and says which method gives the fewest errors and whether "
    "the difference is more than noise.";

static const char conventions[] =
    "Results go to standard output, progress and messages to standard error. The exit status is 0 "
    "on success, 1 on failure and 2 on misuse.";

static const char first_steps[] = "ridgebench synth prints\n"
                                  "ridgebench run prints\n"
                                  "ridgebench report -o report.html";

void print_wrapped(const char *text, int column, int indent) {
    bool line_empty = true;
    while (*text) {
        int spaces = (int)strspn(text, " "), letters = (int)strcspn(text + spaces, " \n");
        if (*text == '\n' || (!line_empty && column + spaces + letters > LINE_COLUMNS)) {
            text += *text == '\n' ? 1 : spaces;
            printf("\n%*s", *text == '\n' ? 0 : indent, "");
            column = indent;
            line_empty = true;
            continue;
        }
        column += printf("%.*s", spaces + letters, text);
        text += spaces + letters;
        line_empty = false;
    }
    putchar('\n');
}

void print_entry(int indent, const char *term, int column, const char *explanation) {
    int used = printf("%*s%s", indent, "", term);
    if (used + 2 > column) {
        putchar('\n');
        used = 0;
    }
    printf("%*s", column - used, "");
    print_wrapped(explanation, column, column);
}

/* Command lines are never wrapped, so that they can be pasted. */
static void print_example(const char *lines) {
    puts("\nExample:");
    while (*lines) {
        int length = (int)strcspn(lines, "\n");
        printf("  %.*s\n", length, lines);
        lines += length + (lines[length] == '\n');
    }
}

static const char *usage_of(const Command *command, Arena *arena) {
    const char *usage = arena_printf(arena, "ridgebench %s", command->name);
    if (command->most_operands)
        usage = arena_printf(arena, "%s %s", usage, command->operands);
    bool optional = false;
    for (int i = 0; i < command_option_count(command); i++) {
        const Option *option = command->options[i];
        if (!option->required)
            optional = true;
        else if (option->letter)
            usage = arena_printf(arena, "%s -%c %s", usage, option->letter, option->value);
        else
            usage = arena_printf(arena, "%s --%s %s", usage, option->name, option->value);
    }
    return optional ? arena_printf(arena, "%s [OPTION]...", usage) : usage;
}

static const char *summary_sentence(const Command *command, Arena *arena) {
    return arena_printf(arena, "%c%s.", toupper(command->summary[0]), command->summary + 1);
}

static const char *option_term(const Option *option, Arena *arena) {
    return arena_printf(arena, "%s--%s%s%s",
                        option->letter ? arena_printf(arena, "-%c, ", option->letter) : "",
                        option->name, option->value ? " " : "", option->value ? option->value : "");
}

static const char *option_explanation(const Option *option, Arena *arena) {
    const char *text = option->help;
    if (option->repeats)
        text = arena_printf(arena, "%s; may be repeated", text);
    return option->initial ? arena_printf(arena, "%s (default: %s)", text, option->initial) : text;
}

void help_overview(void) {
    puts("Usage: ridgebench COMMAND [ARGUMENT]...\n");
    print_wrapped(description, 0, 0);
    puts("\nCommands:");
    for (int i = 0; i < command_count(); i++)
        print_entry(2, command_at(i)->name, COMMAND_COLUMN, command_at(i)->summary);
    puts("\nOptions:");
    print_entry(2, "--help", COMMAND_COLUMN,
                "this text; after a command, its options and an example");
    print_entry(2, "--version", COMMAND_COLUMN, "the version and the build");
    print_entry(2, "--manual", COMMAND_COLUMN, "the manual page, for 'man -l -'");
    putchar('\n');
    print_wrapped(conventions, 0, 0);
    print_example(first_steps);
}

void help_command(const Command *command, Arena *arena) {
    printf("Usage: %s\n\n", usage_of(command, arena));
    print_wrapped(summary_sentence(command, arena), 0, 0);
    if (command->details) {
        putchar('\n');
        print_wrapped(command->details, 0, 0);
    }
    puts("\nOptions:");
    for (int i = 0; i < command_option_count(command); i++) {
        const Option *option = command->options[i];
        print_entry(option->letter ? 2 : 6, option_term(option, arena), OPTION_COLUMN,
                    option_explanation(option, arena));
    }
    print_entry(2, "-h, --help", OPTION_COLUMN, "show this text");
    print_example(command->example);
}

/* A roff request, then lines of text in which nothing is special. */
static void roff(const char *request, const char *text) {
    printf("%s\n\\&", request);
    for (; *text; text++) {
        static const char special[] = "\\-'`\n";
        static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\n.br\n\\&"};
        const char *found = strchr(special, *text);
        fputs(found ? escapes[found - special] : (char[]){*text, '\0'}, stdout);
    }
    putchar('\n');
}

static void roff_example(const char *lines) {
    roff(".RS\n.EX", lines);
    puts(".EE\n.RE");
}

static void roff_command(const Command *command, Arena *arena) {
    roff(".SS", usage_of(command, arena));
    roff(".PP", summary_sentence(command, arena));
    if (command->details)
        roff(".PP", command->details);
    for (int i = 0; i < command_option_count(command); i++) {
        roff(".TP\n.B", option_term(command->options[i], arena));
        roff(".br", option_explanation(command->options[i], arena));
    }
    roff(".PP", "Example:");
    roff_example(command->example);
}

void help_manual(Arena *arena) {
    puts(".TH RIDGEBENCH 1 \"\" \"ridgebench " RIDGEBENCH_VERSION "\"\n.nh\n.ad l");
    printf(".SH NAME\nridgebench \\- %s\n", purpose);
    roff(".SH SYNOPSIS", "ridgebench COMMAND [ARGUMENT]...\nridgebench [COMMAND] --help\n"
                         "ridgebench --version");
    roff(".SH DESCRIPTION", description);
    roff(".PP", conventions);
    puts(".PP");
    roff_example(first_steps);
    puts(".SH COMMANDS");
    for (int i = 0; i < command_count(); i++)
        roff_command(command_at(i), arena);
    roff(".SH ENVIRONMENT\n.TP\n.B", "RIDGEBENCH_CPU");
    roff(".br", "baseline or avx2 turns off wider vector instructions; the results stay the same");
    roff(".TP\n.B", "TMPDIR");
    roff(".br", "where temporary files go");
    roff(".SH SEE ALSO", "gnuplot(1), sqlite3(1)");
}
