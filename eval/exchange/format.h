/* The layouts of score files. */
#pragma once

typedef enum {
    SCORES_CSV,        /* probe,gallery,genuine,score */
    SCORES_PYEER,      /* a genuine and an impostor file, the score last on each line */
    SCORES_BOB,        /* bob.measure: 1 or -1, then the score */
    SCORES_BY_CONTENT, /* for reading: whichever of these the files are */
} ScoreFormat;

/* What users call the first three. */
#define SCORE_FORMAT_NAMES ((const char *const[]){"csv", "pyeer", "bob", NULL})
