#include "tests/fuzz/fuzz.h"

#include "eval/exchange/import.h"

void fuzz_seeds(Arena *arena) {
    (void)arena;
    add_text_seed("probe,gallery,genuine,score\n1_1.tif,1_2.tif,1,0.9\n1_1.tif,2_1.tif,0,0.1\n"
                  "2_1.tif,2_2.tif,1,7e-1\n1_2.tif,2_2.tif,0,0.2\n1_1.tif,1_1.tif,1,1\n");
    add_text_seed("dataset;enhancer;matcher;genuine;score\r\na;x;y;TRUE;0,9\r\na;x;y;FALSE;0,1\r\n"
                  "b;x;y;genuine;3\r\nb;x;y;impostor;-2\r\n");
    add_text_seed("# label score\n1 0.9\n-1 0.1\n\n1\t0.8\n-1 -3e2\n");
    add_text_seed("a/1 a/2 9\nb/1 b/2 8\n\fa/1 b/1 1\na/2 b/2 2\n");
    add_text_seed("0.9\r\n0.8\r\n\f0.1\r\n0.2");
}

/* A form feed divides the input into two files. */
void fuzz_one(Bytes input, Arena *arena) {
    const uint8_t *feed = memchr(input.data, '\f', input.size);
    Bytes first = {input.data, feed ? (size_t)(feed - input.data) : input.size};
    const char *paths[2] = {input_file("genuine.txt", first, arena)};
    if (feed)
        paths[1] =
            input_file("impostor.txt", (Bytes){feed + 1, input.size - first.size - 1}, arena);
    for (int format = 0; format <= SCORES_BY_CONTENT; format++) {
        ScoreFiles files = {paths, feed ? 2 : 1, (ScoreFormat)format, .distances = format % 2 == 0};
        ScoreSet *sets;
        int count;
        Error error;
        if (score_files_read(&files, arena, &sets, &count, &error))
            assert(count > 0 && sets[0].scores.count >= 2);
    }
}
