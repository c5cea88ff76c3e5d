/* What every test file starts from: cmocka, an arena and a scratch folder, and the program. */
#pragma once

#include "core/arena.h"
#include "core/error.h"
#include "core/numeric.h"
#include "image/io.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A test that may use test_arena() and scratch_path(); both are emptied after it. */
#define TEST(function) cmocka_unit_test_teardown(function, test_clean_up)
int test_clean_up(void **state);

Arena *test_arena(void);

/* A path inside this test's own empty folder. */
const char *scratch_path(const char *name);

/* Writes a file there, making its folders, and gives its path. */
const char *scratch_file(const char *name, const char *text);

/* Writes an image there as PNG, and reads one from there. */
void scratch_save(Image image, const char *name);
Image scratch_load(const char *name);

/* All that a file holds, followed by a zero byte. */
const char *file_text(const char *path);

/* Skips the test aloud, or fails it when CI is set. */
void skip_for_lack_of(const char *what);

/* A path inside the reference material (RIDGEBENCH_SHARED, by default ../shared). If that is
 * absent the test is skipped aloud, or fails when CI is set. */
const char *shared_path(const char *name);

typedef struct {
    int status; /* the exit status, or 128 plus the signal */
    const char *out, *err;
} Outcome;

/* Runs the program named by RIDGEBENCH with these arguments, in the scratch folder. */
Outcome run_program(const char *const *arguments);
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})

/* That program's absolute path. */
const char *program_path(void);

/* Runs any program, named by the first argument; skips the test if it is not installed. */
Outcome run_tool(const char *const *arguments);
#define RUN_TOOL(...) run_tool((const char *const[]){__VA_ARGS__, NULL})

/* The same, failing the test with the program's message unless it succeeds. Gives its output. */
const char *output_of(Outcome outcome);
#define RUN_OK(...) output_of(RUN(__VA_ARGS__))

void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);
void assert_near(double value, double expected, double tolerance);

/* Fails the test with the error's message unless `ok`. */
void assert_ok(bool ok, const Error *error);
