/* Errors travel up as text. A function that can fail returns false and fills an Error. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool misuse; /* the request itself is wrong (exit status 2), not its files (1) */
    char message[4096];
} Error;

/* The arguments may refer to error->message, which is how a caller adds its context. */
void error_set(Error *error, bool misuse, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Each is false, so that `return FAIL(error, "%s: empty file", path)` reports and leaves. */
#define FAIL(error, ...) (error_set(error, false, __VA_ARGS__), false)
#define MISUSE(error, ...) (error_set(error, true, __VA_ARGS__), false)

/* Puts "subject: " before the message of a callee that failed. */
#define FAIL_IN(error, subject)                                                                    \
    (error_set(error, (error)->misuse, "%s: %s", subject, (error)->message), false)
