#include "cli/arguments.h"

#include "cli/suggest.h"
#include "core/escape.h"

#include <getopt.h>
#include <string.h>

typedef struct {
    const Option *option;
    const char *value;
} Given;

struct Arguments {
    char **words; /* as typed, from the command's name on */
    int word_count;
    const char **operands;
    int operand_count;
    Given *given;
    int given_count;
    bool help;
};

/* What getopt_long returns: OPERAND, a letter, or FIRST_CODE plus the place of a long option. */
enum { OPERAND = 1, FIRST_CODE = 256 };

static int code_of(const Command *command, int index) {
    return command->options[index]->letter ? command->options[index]->letter : FIRST_CODE + index;
}

static const Option *option_of(const Command *command, int code) {
    for (int i = 0; i < command_option_count(command); i++)
        if (code_of(command, i) == code)
            return command->options[i];
    return NULL;
}

static const struct option *long_options(const Command *command, Arena *arena) {
    int count = command_option_count(command);
    struct option *longs = NEW_ZEROED(arena, struct option, count + 2);
    for (int i = 0; i < count; i++) {
        const Option *option = command->options[i];
        longs[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, code_of(command, i)};
    }
    longs[count] = (struct option){"help", no_argument, NULL, 'h'};
    return longs;
}

/* "-" has operands returned in their places, and ":" leaves the complaining to us. */
static const char *short_options(const Command *command, Arena *arena) {
    const char *letters = "-:h";
    for (int i = 0; i < command_option_count(command); i++) {
        const Option *option = command->options[i];
        if (option->letter)
            letters =
                arena_printf(arena, "%s%c%s", letters, option->letter, option->value ? ":" : "");
    }
    return letters;
}

static bool refuse_option(const Command *command, const char *word, Arena *arena, Error *error) {
    const Option *known = option_of(command, optopt);
    if (known && known->value)
        return MISUSE(error, "--%s needs a value: %s", known->name, known->value);
    if (known)
        return MISUSE(error, "--%s takes no value", known->name);
    int count = command_option_count(command);
    const char **names = NEW_ZEROED(arena, const char *, count + 2);
    for (int i = 0; i < count; i++)
        names[i] = arena_printf(arena, "--%s", command->options[i]->name);
    names[count] = "--help";
    const char *typed = arena_printf(arena, "%.*s", (int)strcspn(word, "="), word);
    return MISUSE(error, "%s", unknown_name("option", typed, names, arena));
}

static bool read_words(const Command *command, Arguments *arguments, Arena *arena, Error *error) {
    const char *shorts = short_options(command, arena);
    const struct option *longs = long_options(command, arena);
    while (!arguments->help) {
        const char *word = arguments->words[optind];
        int code = getopt_long(arguments->word_count, arguments->words, shorts, longs, NULL);
        if (code == -1)
            break;
        if (code == '?' || code == ':')
            return refuse_option(command, word, arena, error);
        if (code == 'h')
            arguments->help = true;
        else if (code == OPERAND)
            arguments->operands[arguments->operand_count++] = optarg;
        else
            *APPEND(arena, arguments->given, arguments->given_count) =
                (Given){option_of(command, code), optarg ? optarg : ""};
    }
    for (int i = optind; i < arguments->word_count; i++) /* those after "--" */
        arguments->operands[arguments->operand_count++] = arguments->words[i];
    return true;
}

static bool check_option(const Arguments *arguments, const Option *option, Error *error) {
    int count = option_count(arguments, option);
    if (count == 0 && option->required)
        return MISUSE(error, "--%s %s is required", option->name, option->value);
    if (count > 1 && option->value && !option->repeats)
        return MISUSE(error, "--%s can be given only once", option->name);
    for (int i = 0; i < count && option->value; i++)
        if (!*option_at(arguments, option, i))
            return MISUSE(error, "--%s needs a value: %s", option->name, option->value);
    return true;
}

static bool check(const Command *command, const Arguments *arguments, Error *error) {
    if (arguments->operand_count < command->fewest_operands)
        return MISUSE(error, "%s needs %s", command->name, command->operands);
    if (arguments->operand_count > command->most_operands)
        return MISUSE(error, "unexpected argument '%s'; %s takes %s",
                      operand_at(arguments, command->most_operands), command->name,
                      command->most_operands ? command->operands : "none");
    for (int i = 0; i < command_option_count(command); i++)
        if (!check_option(arguments, command->options[i], error))
            return false;
    return true;
}

bool arguments_parse(const Command *command, int count, char **words, Arena *arena,
                     const Arguments **arguments, Error *error) {
    Arguments *parsed = NEW(arena, Arguments, 1);
    *parsed = (Arguments){
        .words = words, .word_count = count, .operands = NEW_ZEROED(arena, const char *, count)};
    *arguments = parsed;
    return read_words(command, parsed, arena, error) &&
           (parsed->help || check(command, parsed, error));
}

bool arguments_want_help(const Arguments *arguments) {
    return arguments->help;
}

int operand_count(const Arguments *arguments) {
    return arguments->operand_count;
}

const char *operand_at(const Arguments *arguments, int index) {
    return arguments->operands[index];
}

int option_count(const Arguments *arguments, const Option *option) {
    int count = 0;
    for (int i = 0; i < arguments->given_count; i++)
        count += arguments->given[i].option == option;
    return count;
}

const char *option_at(const Arguments *arguments, const Option *option, int index) {
    for (int i = 0; i < arguments->given_count; i++)
        if (arguments->given[i].option == option && index-- == 0)
            return arguments->given[i].value;
    return "";
}

const char *option_text(const Arguments *arguments, const Option *option) {
    return option_count(arguments, option) ? option_at(arguments, option, 0) : option->initial;
}

const char *arguments_quoted(const Arguments *arguments, Arena *arena) {
    const char **words = NEW(arena, const char *, arguments->word_count);
    size_t bytes = sizeof "ridgebench";
    for (int i = 0; i < arguments->word_count; i++) {
        words[i] = escape_shell(arguments->words[i], arena);
        bytes += strlen(" ") + strlen(words[i]);
    }
    char *line = arena_take(arena, bytes), *end = stpcpy(line, "ridgebench");
    for (int i = 0; i < arguments->word_count; i++)
        end = stpcpy(stpcpy(end, " "), words[i]);
    return line;
}
