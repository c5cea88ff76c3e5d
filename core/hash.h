/* Content hashes (XXH3, 64 bits), the same on every machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint64_t Hash;

/* Each continues from an earlier hash; start from 0. */
Hash hash_bytes(Hash from, const void *data, size_t bytes);
Hash hash_text(Hash from, const char *text);
Hash hash_number(Hash from, uint64_t number);
Hash hash_real(Hash from, double number);
