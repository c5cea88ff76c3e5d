/* The images that `enhance`, `minutiae` and `match` work on: loose ones, or all of a dataset. */
#pragma once

#include "cli/command.h"
#include "eval/specimen.h"

extern const Option one_enhancer_option;

bool option_enhancer(const Arguments *arguments, EnhancerSpec *spec, Error *error);

enum { MOST_LOOSE_IMAGES = 2 };

/* Reads each operand as an image and gives their common scale, saying so if it is not 1. */
bool inputs_read_loose(const Arguments *arguments, Arena *arena, Image *images, double *scale,
                       Error *error);

/* Refuses an option that names a file with an extension other than .png. */
bool inputs_check_png(const Arguments *arguments, const Option *option, Error *error);

/* Refuses an option that names an operand, or a place inside one. */
bool inputs_check_kept(const Arguments *arguments, const Option *option, Arena *arena,
                       Error *error);

/* Whether the first operand is a folder or a manifest. */
bool inputs_are_dataset(const Arguments *arguments);

typedef struct {
    const char *path;
    const char *stem; /* its name in the dataset less the extension; NULL for a loose image */
    Image image;
    double scale;
} Input;

/* Where the output that an option asks for goes: for a loose image the path given, and for a
 * dataset's the same name inside the folder given, with this suffix. NULL if it was not asked for.
 * Makes the folders that a dataset's output needs. */
bool input_output_path(const Input *input, const char *given, const char *suffix, Arena *arena,
                       const char **path, Error *error);

/* Says on standard error that an image holds no print, and what follows from that. */
void input_note_no_print(const Input *input, const char *consequence, Arena *arena);

typedef struct {
    bool (*visit)(const void *context, const Input *input, Arena *arena, Error *error);
    const void *context;
    const Option *outputs[3]; /* those that name files or folders to write, up to the first NULL */
} Visitor;

/* Visits the first operand; or, on many threads, each image of it if it is a dataset. There, an
 * image that cannot be read is named and fails the command, but does not stop the others. */
bool inputs_visit(const Arguments *arguments, const Visitor *visitor, Arena *arena, Error *error);
