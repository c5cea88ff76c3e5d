/* The parts of the decoder for WSQ, the FBI's wavelet compression of fingerprints
 * (IAFIS-IC-0110). wsq.c reads the segments, wsq_huffman.c turns coded blocks into bin numbers, and
 * wsq_wavelet.c turns those into the picture. */
#pragma once

#include "image/formats/reader.h"
#include "image/plane.h"

enum {
    WSQ_SUBBANDS = 64,
    WSQ_CODED_SUBBANDS = 60, /* the rest hold the finest diagonal detail, which encoders drop */
    WSQ_LEAST_SIDE = 32,     /* px: five halvings must leave something */
    WSQ_MOST_TAPS = 32,
    WSQ_LONGEST_CODE = 16, /* bits */
    WSQ_QUICK_BITS = 10,
};

/* A canonical Huffman code. */
typedef struct {
    Bytes symbols; /* in the order of their codes; no data if the table is undefined */
    /* By length: one past the last code, and what turns a code into its place in `symbols`. */
    int end[WSQ_LONGEST_CODE + 1], shift[WSQ_LONGEST_CODE + 1];
    uint8_t least_length[1 << WSQ_QUICK_BITS]; /* of a code that starts with these bits */
} WsqCode;

/* The quantiser's bin numbers: subband after subband, each row by row. */
typedef struct {
    int32_t *values;
    size_t count, capacity;
} WsqBins;

/* Reads the counts and symbols of one table. False if they are no prefix code. */
bool wsq_read_code(Reader *reader, WsqCode *code);

/* Appends the bins coded up to the next marker, and leaves the reader there. */
bool wsq_read_bins(Reader *reader, const WsqCode *code, Arena *arena, WsqBins *bins, Error *error);

/* An analysis filter's right half, from the centre outwards. */
typedef struct {
    int length;
    float half[WSQ_MOST_TAPS / 2];
} WsqFilter;

typedef struct {
    WsqFilter low, high;
    float centre; /* how far into its bin a value is put back, from the outer edge */
    float bin_width[WSQ_SUBBANDS];  /* 0 for a subband that is left out */
    float zero_width[WSQ_SUBBANDS]; /* of the bin around zero */
} WsqTables;

/* How many bins the first `subbands` subbands hold. */
size_t wsq_bin_count(const WsqTables *tables, int width, int height, int subbands);

/* The picture, before its mean and range are restored. */
Plane wsq_reconstruct(const WsqTables *tables, const int32_t *bins, int width, int height,
                      Arena *arena);
