#include "core/hash.h"

#include <endian.h>
#include <string.h>
#include <xxhash.h>

Hash hash_bytes(Hash from, const void *data, size_t bytes) {
    return XXH3_64bits_withSeed(data, bytes, from);
}

Hash hash_text(Hash from, const char *text) {
    return hash_bytes(from, text, strlen(text));
}

Hash hash_number(Hash from, uint64_t number) {
    uint64_t stored = htole64(number);
    return hash_bytes(from, &stored, sizeof stored);
}

Hash hash_real(Hash from, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash_number(from, bits);
}
