/* Reading numbers from bytes without ever passing their end. Past it, everything reads as zero and
 * `overrun` stays set, so a parser may check once after a whole header. */
#pragma once

#include "core/file.h"

#include <string.h>

typedef struct {
    Bytes bytes;
    size_t at; /* never more than bytes.size */
    bool big_endian, overrun;
} Reader;

static inline size_t reader_left(const Reader *reader) {
    return reader->bytes.size - reader->at;
}

static inline void reader_seek(Reader *reader, size_t at) {
    reader->overrun |= at > reader->bytes.size;
    reader->at = at > reader->bytes.size ? reader->bytes.size : at;
}

/* The next `count` bytes, or as many as are left. */
static inline Bytes reader_take(Reader *reader, size_t count) {
    size_t from = reader->at;
    reader->overrun |= count > reader_left(reader);
    reader->at += count > reader_left(reader) ? reader_left(reader) : count;
    return (Bytes){reader->bytes.data + from, reader->at - from};
}

/* The same, copied out, as the image libraries' read callbacks need. Gives the count. */
static inline size_t reader_copy(Reader *reader, void *out, size_t count) {
    Bytes part = reader_take(reader, count);
    memcpy(out, part.data, part.size);
    return part.size;
}

/* An unsigned number of one to four bytes. */
static inline uint32_t reader_number(Reader *reader, size_t size) {
    Bytes part = reader_take(reader, size);
    uint32_t number = 0;
    for (size_t i = 0; part.size == size && i < size; i++)
        number = number << 8 | part.data[reader->big_endian ? i : size - 1 - i];
    return number;
}

static inline int reader_byte(Reader *reader) {
    return (int)reader_number(reader, 1);
}

static inline int reader_short(Reader *reader) {
    return (int)reader_number(reader, 2);
}
