#include "cli/progress.h"

#include "core/clock.h"
#include "core/escape.h"
#include "core/numeric.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_COLUMNS = 24, MOST_COLUMNS = 120 };

static const double REDRAW_SECONDS = 0.1, SETTLING_SECONDS = 0.5;
static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP};

/* A signal handler can reach nothing else. */
static atomic_bool stop_asked;
static volatile sig_atomic_t stopped_by;

typedef struct {
    double started, drawn;
    bool showing;
} Bar;

bool open_for_writing(const char *path, Db **db, Error *error) {
    /* A limit on file size then fails the write, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    if (db_has_writer(path))
        fprintf(stderr, "Waiting for another ridgebench that is writing to %s\n", path);
    return db_open(path, DB_WRITE, db, error);
}

static void clear(Bar *bar) {
    if (bar->showing)
        fputs("\r\033[K", stderr);
    bar->showing = false;
}

static void note(void *context, const char *line) {
    Arena arena = {0};
    clear(context);
    fprintf(stderr, "%s\n", escape_terminal(line, &arena));
    arena_free(&arena);
}

static int terminal_columns(void) {
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return size.ws_col ? size.ws_col : MOST_COLUMNS;
}

static void draw(const char *stage, double share, double elapsed) {
    static const char full[] = "########################", empty[] = "------------------------";
    int filled = (int)(share * BAR_COLUMNS);
    char line[MOST_COLUMNS], left[32] = "";
    if (elapsed >= SETTLING_SECONDS && share > 0) {
        long seconds = lround(ceil(elapsed * (1 - share) / share));
        snprintf(left, sizeof left, "%ld:%02ld:%02ld left", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    }
    snprintf(line, sizeof line, "%s [%.*s%.*s] %3d%%  %s", stage, filled, full,
             BAR_COLUMNS - filled, empty, (int)(100 * share), left);
    fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
}

static void progress(void *context, const char *stage, int64_t done, int64_t total) {
    Bar *bar = context;
    double now = wall_seconds();
    if (done == 0)
        bar->started = bar->drawn = now;
    if (done >= total) {
        clear(bar);
    } else if (now - bar->drawn >= REDRAW_SECONDS) {
        draw(stage, (double)done / (double)total, now - bar->started);
        bar->drawn = now;
        bar->showing = true;
    }
}

static void ask_to_stop(int number) {
    stopped_by = number;
    atomic_store(&stop_asked, true);
}

/* A signal that was being ignored, as under nohup, stays so. A second one ends the program. */
static void set_handlers(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    for (int i = 0; i < COUNT_OF(stopping_signals); i++) {
        struct sigaction before;
        if (sigaction(stopping_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(stopping_signals[i], &action, NULL);
    }
}

Observer progress_begin(Arena *arena) {
    set_handlers(ask_to_stop);
    return (Observer){note, isatty(STDERR_FILENO) ? progress : NULL, NEW_ZEROED(arena, Bar, 1),
                      &stop_asked};
}

void progress_end(const Observer *observer) {
    clear(observer->context);
    set_handlers(SIG_DFL);
    if (!stopped_by)
        return;
    fputs("ridgebench: stopped; the same command continues from here\n", stderr);
    raise(stopped_by);
}
