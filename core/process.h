/* Running a child process, without a shell. Safe to call from many threads at once.
 *
 * The child reads nothing and has a process group of its own. So the time limit also ends whatever
 * it started, and Ctrl-C is never mistaken for a crash of the child, which dies with us instead. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

#include <stdatomic.h>

typedef struct {
    const char *const *arguments; /* NULL-ended; the first is the program, looked up in PATH */
    const char *folder;           /* where it runs; NULL for here */
    double seconds;               /* the limit of wall time; 0 for none */
    const atomic_bool *stop;      /* once true, the child is killed; may be NULL */
} Process;

typedef enum {
    PROCESS_EXITED,      /* `status` is the exit status */
    PROCESS_KILLED,      /* `status` is the signal */
    PROCESS_TIMED_OUT,   /* `status` is the signal with which we ended it */
    PROCESS_NOT_STARTED, /* `status` is an errno: ENOENT if there is no such program */
} ProcessEnding;

typedef struct {
    ProcessEnding ending;
    int status;
    double cpu_seconds; /* of the child and the children that it waited for */
    /* Zero-ended, never NULL. Of more than 16 MB, only the end is kept. */
    const char *out, *err;
    size_t out_size;
} ProcessResult;

/* Always fills `result`. False unless the program exited with status 0; the message then names the
 * program, says how it ended, and quotes the end of its standard error. */
bool process_run(const Process *process, Arena *arena, ProcessResult *result, Error *error);
