#include "core/process.h"

#include "core/clock.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16,
    MOST_KEPT_BYTES = 16 << 20,
    QUOTED_BYTES = 1000, /* of standard error, in a message */
    OPEN_WAIT_MS = 50,   /* between looks at a child whose pipes are open */
    CLOSED_WAIT_MS = 1,  /* the same once they are closed, and it is about to exit */
};

/* The child's standard output and error, and the errno of a start that failed. */
enum { OUT, ERR, START, CHANNELS };

typedef struct {
    int ends[2]; /* of a pipe; -1 when closed */
    char *bytes;
    size_t size, capacity;
} Channel;

static void close_end(Channel *channel, int end) {
    if (channel->ends[end] >= 0)
        close(channel->ends[end]);
    channel->ends[end] = -1;
}

static void make_room(Channel *channel, Arena *arena) {
    if (channel->size + CHUNK_BYTES < channel->capacity)
        return;
    if (channel->capacity > MOST_KEPT_BYTES) {
        memmove(channel->bytes, channel->bytes + channel->size - MOST_KEPT_BYTES, MOST_KEPT_BYTES);
        channel->size = MOST_KEPT_BYTES;
        return;
    }
    channel->capacity *= 2;
    channel->bytes = memcpy(arena_take(arena, channel->capacity), channel->bytes, channel->size);
}

static void read_chunk(Channel *channel, Arena *arena) {
    make_room(channel, arena);
    ssize_t got = read(channel->ends[0], channel->bytes + channel->size, CHUNK_BYTES);
    if (got > 0)
        channel->size += (size_t)got;
    else if (got == 0 || errno != EINTR)
        close_end(channel, 0);
}

/* False if no channel had anything to say in that time. */
static bool read_channels(Channel *channels, int milliseconds, Arena *arena) {
    struct pollfd waits[CHANNELS];
    for (int i = 0; i < CHANNELS; i++)
        waits[i] = (struct pollfd){.fd = channels[i].ends[0], .events = POLLIN};
    if (poll(waits, CHANNELS, milliseconds) <= 0)
        return false;
    for (int i = 0; i < CHANNELS; i++)
        if (waits[i].revents)
            read_chunk(&channels[i], arena);
    return true;
}

/* Runs between fork and exec, so it must not allocate or lock. */
static _Noreturn void become(const Process *process, const Channel *channels) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
        dup2(channels[OUT].ends[1], STDOUT_FILENO) >= 0 &&
        dup2(channels[ERR].ends[1], STDERR_FILENO) >= 0 &&
        (!process->folder || chdir(process->folder) == 0))
        execvp(process->arguments[0], (char *const *)process->arguments);
    int cause = errno;
    _exit(write(channels[START].ends[1], &cause, sizeof cause) < 0 ? 126 : 127);
}

/* The child, or -1 with errno set. */
static pid_t start(const Process *process, Channel *channels) {
    for (int i = 0; i < CHANNELS; i++)
        if (pipe2(channels[i].ends, O_CLOEXEC) != 0)
            return -1;
    pid_t child = fork();
    if (child == 0)
        become(process, channels);
    if (child > 0)
        setpgid(child, child); /* on both sides, so that the group exists whichever runs first */
    return child;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

static void follow(pid_t child, const Process *process, Channel *channels, Arena *arena,
                   ProcessResult *result) {
    double deadline = wall_seconds() + process->seconds;
    bool late = false;
    int status = 0;
    struct rusage usage = {0};
    while (wait4(child, &status, WNOHANG, &usage) == 0) {
        bool open = channels[OUT].ends[0] >= 0 || channels[ERR].ends[0] >= 0;
        read_channels(channels, open ? OPEN_WAIT_MS : CLOSED_WAIT_MS, arena);
        late = process->seconds > 0 && wall_seconds() > deadline;
        if (late || (process->stop && atomic_load(process->stop)))
            kill(-child, SIGKILL);
    }
    /* What the pipes still hold. Something that the child left running may keep writing. */
    for (int i = 0; i < MOST_KEPT_BYTES / CHUNK_BYTES && read_channels(channels, 0, arena); i++)
        continue;
    result->ending = WIFEXITED(status) ? PROCESS_EXITED : late ? PROCESS_TIMED_OUT : PROCESS_KILLED;
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    result->cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    if (channels[START].size == sizeof result->status) {
        result->ending = PROCESS_NOT_STARTED;
        memcpy(&result->status, channels[START].bytes, sizeof result->status);
    }
}

static const char *ending_text(const Process *process, const ProcessResult *result, Arena *arena) {
    switch (result->ending) {
    case PROCESS_EXITED:
        return arena_printf(arena, "exited with status %d", result->status);
    case PROCESS_KILLED:
        return arena_printf(arena, "was killed by signal %d (%s)", result->status,
                            strsignal(result->status));
    case PROCESS_TIMED_OUT:
        return arena_printf(arena, "was stopped at the time limit of %g s", process->seconds);
    default:
        return arena_printf(arena, "could not be started: %s", strerror(result->status));
    }
}

/* ": " and the end of a text, from the start of a line if it is long; "" if it is blank. */
static const char *last_words(const char *text, Arena *arena) {
    size_t size = strlen(text);
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    const char *from = text, *end = text + size;
    if (size > QUOTED_BYTES) {
        const char *line_end = memchr(end - QUOTED_BYTES, '\n', QUOTED_BYTES);
        from = line_end ? line_end : end - QUOTED_BYTES;
    }
    from += strspn(from, " \t\r\n");
    return size ? arena_printf(arena, ": %.*s", (int)(end - from), from) : "";
}

bool process_run(const Process *process, Arena *arena, ProcessResult *result, Error *error) {
    Channel channels[CHANNELS];
    for (int i = 0; i < CHANNELS; i++)
        channels[i] = (Channel){{-1, -1}, arena_take(arena, 2 * CHUNK_BYTES), 0, 2 * CHUNK_BYTES};
    pid_t child = start(process, channels);
    *result = (ProcessResult){.ending = PROCESS_NOT_STARTED, .status = errno};
    for (int i = 0; i < CHANNELS; i++)
        close_end(&channels[i], 1);
    if (child > 0)
        follow(child, process, channels, arena, result);
    for (int i = 0; i < CHANNELS; i++) {
        close_end(&channels[i], 0);
        channels[i].bytes[channels[i].size] = '\0';
    }
    result->out = channels[OUT].bytes;
    result->out_size = channels[OUT].size;
    result->err = channels[ERR].bytes;
    if (result->ending == PROCESS_EXITED && result->status == 0)
        return true;
    return FAIL(error, "%s %s%s", process->arguments[0], ending_text(process, result, arena),
                last_words(result->err, arena));
}
