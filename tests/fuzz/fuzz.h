/* A fuzzer is a file fuzz_<parser>.c that defines these two functions. */
#pragma once

#include "core/numeric.h"
#include "tests/support/writers.h"

#include <assert.h>
#include <string.h>

/* Calls add_seed for each starting input. */
void fuzz_seeds(Arena *arena);

/* Must not crash, leak or hang on any input. */
void fuzz_one(Bytes input, Arena *arena);

void add_seed(Bytes seed);
void add_text_seed(const char *text);

/* The input as a string, and as the path of a file that holds it. Beside that file lie empty ones
 * named a.png to f.png. */
char *input_text(Bytes input, Arena *arena);
const char *input_file(const char *name, Bytes input, Arena *arena);

/* Decodes the input if it has this signature, and checks what any image or refusal must satisfy. */
void fuzz_image(Bytes input, const char *signature, Arena *arena);
