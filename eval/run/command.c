#include "eval/run/command.h"

#include "core/process.h"
#include "eval/run/output.h"
#include "image/io.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>

/* Stand for {in} and {out}, whose braces wordexp would refuse. */
#define IN_MARK "\x01"
#define OUT_MARK "\x02"

#define FAILURE "command: "
#define TIMED_OUT FAILURE "stopped at the time limit of "

enum { READ_BYTES = 1 << 16, SIGNAL_GRACE_MICROSECONDS = 200000 };

static const char *replaced(const char *text, const char *part, const char *by, Arena *arena) {
    const char *found = strstr(text, part);
    return !found ? text
                  : arena_printf(arena, "%.*s%s%s", (int)(found - text), text, by,
                                 replaced(found + strlen(part), part, by, arena));
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Unchanged if there is no such file. Weights can be large, so it reads a piece at a time. */
static Hash hash_file(Hash hash, const char *path) {
    FILE *stream = is_file(path) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return hash;
    char piece[READ_BYTES];
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, stream);
        hash = hash_bytes(hash, piece, size);
    }
    fclose(stream);
    return hash;
}

/* A word may be a file, or hold some, as `--weights=a.pt` and the script of `sh -c` do. */
static Hash hash_word(Hash hash, const char *word, Arena *arena) {
    static const char separators[] = " \t\n=;'\"";
    hash = hash_file(hash_text(hash, word), word);
    char *rest = arena_printf(arena, "%s", word);
    while (rest && strpbrk(word, separators))
        hash = hash_file(hash, strsep(&rest, separators));
    return hash;
}

static const char *find_program(const char *name, Arena *arena) {
    if (strchr(name, '/'))
        return is_file(name) && access(name, X_OK) == 0 ? name : NULL;
    const char *folders = getenv("PATH");
    for (char *rest = arena_printf(arena, "%s", folders ? folders : "/bin:/usr/bin"); rest;) {
        const char *folder = strsep(&rest, ":");
        const char *path = arena_printf(arena, "%s/%s", *folder ? folder : ".", name);
        if (find_program(path, arena))
            return path;
    }
    return NULL;
}

static bool split(const char *text, Arena *arena, UserCommand *command, Error *error) {
    wordexp_t words = {0};
    text = replaced(replaced(text, "{in}", IN_MARK, arena), "{out}", OUT_MARK, arena);
    if (!strstr(text, IN_MARK) || !strstr(text, OUT_MARK))
        return MISUSE(error, "the command needs both {in} and {out}, as in 'prog {in} {out}'");
    int code = wordexp(text, &words, WRDE_NOCMD);
    for (size_t i = 0; code == 0 && i < words.we_wordc; i++)
        *APPEND(arena, command->words, command->word_count) =
            arena_printf(arena, "%s", words.we_wordv[i]);
    wordfree(&words);
    if (code == WRDE_SYNTAX)
        return MISUSE(error, "the command has an unclosed quote");
    return command->word_count > 0 ||
           MISUSE(error,
                  "the command is not run by a shell, so it cannot hold | & ; < > ( ) { } or "
                  "` outside quotes; put those in a script");
}

bool user_command_parse(const char *text, Arena *arena, UserCommand *command, Error *error) {
    *command = (UserCommand){0};
    if (!split(text, arena, command, error))
        return false;
    const char *name = command->words[0], *program = find_program(name, arena);
    if (!program && is_file(name))
        return FAIL(error,
                    "cannot run %s; name its interpreter first, as in 'python3 %s', or make "
                    "it executable and give its path",
                    name, name);
    if (!program)
        return FAIL(error, "there is no program %s", name);
    command->key = hash_file(0, program);
    for (int i = 0; i < command->word_count; i++)
        command->key = hash_word(command->key, command->words[i], arena);
    return true;
}

static const char *const *arguments_for(const UserCommand *command, const char *in, const char *out,
                                        Arena *arena) {
    const char **arguments = NEW_ZEROED(arena, const char *, command->word_count + 1);
    for (int i = 0; i < command->word_count; i++)
        arguments[i] =
            replaced(replaced(command->words[i], IN_MARK, in, arena), OUT_MARK, out, arena);
    return arguments;
}

/* A scheduler signals a job's processes one by one, so the program's may come before ours. */
static bool was_interrupted(const UserCommand *command, const ProcessResult *result) {
    if (result->ending == PROCESS_KILLED && (result->status == SIGTERM || result->status == SIGINT))
        usleep(SIGNAL_GRACE_MICROSECONDS);
    return command->stop && atomic_load(command->stop);
}

static bool read_output(const char *path, const Specimen *specimen, Arena *arena, Image *output,
                        Error *error) {
    Bytes file;
    if (access(path, F_OK) != 0)
        return FAIL(error, "it wrote nothing to {out}");
    return (image_read_bytes(path, arena, &file, error) &&
            image_decode(file, arena, output, error) &&
            output_check_size(*output, specimen->original, specimen->print.grey, error)) ||
           FAIL_IN(error, "its output");
}

bool user_command_run(const UserCommand *command, const Specimen *specimen, const char *stem,
                      Arena *arena, CommandOutcome *outcome, Error *error) {
    const char *in = arena_printf(arena, "%s-in.png", stem);
    const char *out = arena_printf(arena, "%s-out.png", stem);
    unlink(out);
    if (!image_write_png(specimen->print.grey, in, arena, error))
        return false;
    Process process = {.arguments = arguments_for(command, in, out, arena),
                       .seconds = command->seconds,
                       .stop = command->stop};
    ProcessResult result;
    bool ran = process_run(&process, arena, &result, error);
    if (result.ending == PROCESS_NOT_STARTED)
        return false;
    if (was_interrupted(command, &result))
        return FAIL(error, "stopped");
    *outcome = (CommandOutcome){.cpu_seconds = result.cpu_seconds};
    if (result.ending == PROCESS_TIMED_OUT)
        outcome->failure = arena_printf(arena, TIMED_OUT "%d s", command->seconds);
    else if (!ran || !read_output(out, specimen, arena, &outcome->output, error))
        outcome->failure = arena_printf(arena, FAILURE "%s", error->message);
    return true;
}

bool failure_is_of_command(const char *failure) {
    return failure && strncmp(failure, FAILURE, strlen(FAILURE)) == 0;
}

static bool timed_out(const char *failure) {
    return failure && strncmp(failure, TIMED_OUT, strlen(TIMED_OUT)) == 0;
}

bool failure_is_crash(const char *failure) {
    return failure_is_of_command(failure) && !timed_out(failure);
}

bool failure_needed_more_time(const char *failure, const UserCommand *command) {
    return timed_out(failure) && strtol(failure + strlen(TIMED_OUT), NULL, 10) < command->seconds;
}
