#include "image/formats/formats.h"
#include "image/formats/wsq.h"

/* Symbols. Up to LONGEST_RUN they count zeros; from FIRST_VALUE they are a bin plus ZERO_VALUE.
 * Those between are followed by a number of 8 or 16 bits. */
enum { LONGEST_RUN = 100, FIRST_VALUE = 107, ZERO_VALUE = 180, LAST_VALUE = 254 };
enum { PLUS_8 = 101, MINUS_8, PLUS_16, MINUS_16, RUN_8, RUN_16 };

/* A code of all ones is accepted, although the standard forbids it: NIST's own files have one. */
bool wsq_read_code(Reader *reader, WsqCode *code) {
    int next = 0, symbols = 0;
    for (int length = 1; length <= WSQ_LONGEST_CODE; length++, next *= 2) {
        int count = reader_byte(reader);
        code->shift[length] = symbols - next;
        code->end[length] = next += count;
        symbols += count;
        if (next > 1 << length)
            return false;
    }
    for (int start = 0, length = 1; start < 1 << WSQ_QUICK_BITS; start++) {
        while (length <= WSQ_QUICK_BITS && start >> (WSQ_QUICK_BITS - length) >= code->end[length])
            length++;
        code->least_length[start] = (uint8_t)length;
    }
    code->symbols = reader_take(reader, (size_t)symbols);
    return !reader->overrun;
}

/* Followed by enough spare bytes that 16 bits can be peeked at anywhere. */
typedef struct {
    const uint8_t *bytes;
    size_t at, size; /* bits */
} Bits;

enum { SPARE_BYTES = 8 };

/* In coded data a byte of 255 is followed by a zero; anything else makes it a marker. */
static Bits unstuff(Reader *reader, Arena *arena) {
    const uint8_t *in = reader->bytes.data + reader->at;
    size_t left = reader_left(reader), end = 0, size = 0;
    while (end < left && (in[end] != 0xff || (end + 1 < left && !in[end + 1])))
        end++;
    uint8_t *out = NEW_ZEROED(arena, uint8_t, end + SPARE_BYTES);
    for (size_t i = 0; i < end; i += in[i] == 0xff ? 2 : 1)
        out[size++] = in[i];
    reader_take(reader, end);
    return (Bits){out, 0, 8 * size};
}

static int peek_16(const Bits *bits) {
    const uint8_t *at = bits->bytes + bits->at / 8;
    return (at[0] << 16 | at[1] << 8 | at[2]) >> (8 - bits->at % 8) & 0xffff;
}

static int take_bits(Bits *bits, int count) {
    int number = peek_16(bits) >> (16 - count);
    bits->at += (size_t)count;
    return number;
}

/* 0, which stands for nothing, if the bits are no code. */
static int take_symbol(Bits *bits, const WsqCode *code) {
    int next = peek_16(bits), length = code->least_length[next >> (16 - WSQ_QUICK_BITS)];
    while (length <= WSQ_LONGEST_CODE && next >> (16 - length) >= code->end[length])
        length++;
    bits->at += (size_t)length;
    if (length > WSQ_LONGEST_CODE)
        return 0;
    return code->symbols.data[(next >> (16 - length)) + code->shift[length]];
}

/* `count` bins of one value; a count of -1 marks a symbol that means nothing. */
typedef struct {
    int value, count;
} Run;

static Run take_run(Bits *bits, const WsqCode *code) {
    int symbol = take_symbol(bits, code);
    if (symbol >= FIRST_VALUE && symbol <= LAST_VALUE)
        return (Run){symbol - ZERO_VALUE, 1};
    if (symbol < PLUS_8 || symbol > RUN_16)
        return (Run){0, symbol >= 1 && symbol <= LONGEST_RUN ? symbol : -1};
    int number = take_bits(bits, symbol <= MINUS_8 || symbol == RUN_8 ? 8 : 16);
    if (symbol >= RUN_8)
        return (Run){0, number};
    return (Run){symbol == MINUS_8 || symbol == MINUS_16 ? -number : number, 1};
}

/* The last byte is filled up with bits that complete no symbol. */
bool wsq_read_bins(Reader *reader, const WsqCode *code, Arena *arena, WsqBins *bins, Error *error) {
    Bits bits = unstuff(reader, arena);
    while (bits.at < bits.size) {
        Run run = take_run(&bits, code);
        if (bits.at > bits.size)
            break;
        if (run.count < 0)
            return DAMAGED(error, "a block holds an invalid code");
        if ((size_t)run.count > bins->capacity - bins->count)
            return DAMAGED(error, "more coefficients than the image has");
        for (int i = 0; i < run.count; i++)
            bins->values[bins->count++] = run.value;
    }
    return true;
}
