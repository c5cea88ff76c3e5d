/* libtiff parses the file, but laying out its strips and tiles and converting them is our work. */
#include "tests/fuzz/fuzz.h"

#include <tiffio.h>

enum { SIDE = 16, PIXELS_AT = 8, PIXEL_BYTES = 2048, LONG = 4 };

/* One strip or tile of noise, with every tag that the reader looks at. */
static Bytes write_seed(int bits, int format, int photometric, int channels, bool tiled,
                        Arena *arena) {
    const int tags[][2] = {
        {TIFFTAG_IMAGEWIDTH, SIDE - 3},
        {TIFFTAG_IMAGELENGTH, SIDE - 9},
        {TIFFTAG_BITSPERSAMPLE, bits},
        {TIFFTAG_COMPRESSION, COMPRESSION_NONE},
        {TIFFTAG_PHOTOMETRIC, photometric},
        {tiled ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS, PIXELS_AT},
        {TIFFTAG_ORIENTATION, ORIENTATION_RIGHTTOP},
        {TIFFTAG_SAMPLESPERPIXEL, channels},
        {tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, SIDE},
        {tiled ? TIFFTAG_TILEBYTECOUNTS : TIFFTAG_STRIPBYTECOUNTS, PIXEL_BYTES},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_SUBFILETYPE, SIDE},
        {channels % 2 ? TIFFTAG_FILLORDER : TIFFTAG_EXTRASAMPLES, 1},
        {TIFFTAG_SAMPLEFORMAT, format},
    };
    Writer out = {.arena = arena};
    put_bytes(&out, "II*", 4);
    put_number(&out, PIXELS_AT + PIXEL_BYTES, 4);
    put_bytes(&out, sample_image(PIXEL_BYTES / 2, 2, 256, arena).pixels, PIXEL_BYTES);
    put_number(&out, COUNT_OF(tags), 2);
    for (int i = 0; i < COUNT_OF(tags); i++) {
        put_number(&out, (uint64_t)tags[i][0], 2);
        put_number(&out, LONG, 2);
        put_number(&out, 1, 4);
        put_number(&out, (uint64_t)tags[i][1], 4);
    }
    put_number(&out, 0, 4);
    return written(&out);
}

void fuzz_seeds(Arena *arena) {
    const int kinds[][4] = {{1, 1, 0, 1},  {12, 1, 1, 2}, {8, 1, 2, 4},  {16, 2, 2, 3},
                            {16, 3, 1, 1}, {32, 3, 1, 2}, {64, 3, 1, 1}, {8, 1, 5, 4},
                            {8, 1, 6, 3},  {8, 1, 3, 1}};
    for (int i = 0; i < 2 * COUNT_OF(kinds); i++) {
        const int *kind = kinds[i / 2];
        add_seed(write_seed(kind[0], kind[1], kind[2], kind[3], i % 2, arena));
    }
}

void fuzz_one(Bytes input, Arena *arena) {
    fuzz_image(input, "II", arena);
}
