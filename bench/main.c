/* The benchmark's command line. `make bench` builds and runs it. */
#include "bench/bench.h"

#include "core/file.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>

static const char USAGE[] =
    "usage: benchmark [OPTION]... FOLDER...\n"
    "  -e SPEC     time this enhancer; may be repeated (default: all)\n"
    "  -n N        time the steps on N images of each dataset (default: all)\n"
    "  -p PROGRAM  also time storage, and the commands of this ridgebench\n"
    "  -o FILE     also write the report as Markdown";

static bool add_enhancer(Bench *bench, const char *spec, Error *error) {
    return enhancer_parse(spec, APPEND(bench->arena, bench->specs, bench->spec_count), error);
}

static bool read_option(Bench *bench, int letter, const char **output, Error *error) {
    switch (letter) {
    case 'e':
        return add_enhancer(bench, optarg, error);
    case 'n':
        bench->most_images = (int)strtol(optarg, NULL, 10);
        return bench->most_images > 1 || MISUSE(error, "-n takes a number above 1");
    case 'p':
        bench->program = optarg;
        return true;
    case 'o':
        *output = optarg;
        return true;
    default:
        return MISUSE(error, "%s", USAGE);
    }
}

static bool read_arguments(Bench *bench, int count, char **words, const char **output,
                           Error *error) {
    bool ok = true;
    for (int letter; ok && (letter = getopt(count, words, "e:n:p:o:")) != -1;)
        ok = read_option(bench, letter, output, error);
    for (int i = optind; ok && i < count; i++)
        ok = dataset_open(words[i], bench->arena,
                          APPEND(bench->arena, bench->datasets, bench->dataset_count), error);
    bool all = bench->spec_count == 0;
    for (int i = 0; ok && all && i < enhancer_count(); i++)
        ok = add_enhancer(bench, enhancer_at(i)->method.name, error);
    return ok && (bench->dataset_count > 0 || MISUSE(error, "%s", USAGE));
}

static bool time_program(Bench *bench, Error *error) {
    if (!folder_make_temporary(bench->arena, &bench->scratch, error))
        return false;
    bool ok = bench_storage(bench, error) && bench_commands(bench, error);
    folder_remove(bench->scratch);
    return ok;
}

static bool write_markdown(const Bench *bench, const char *path, Error *error) {
    Output output;
    if (!output_open(path, bench->arena, &output, error))
        return false;
    bench_write(bench, GRID_MARKDOWN, output.stream);
    return output_commit(&output, error);
}

static bool run(Bench *bench, int count, char **words, Error *error) {
    const char *output = NULL;
    if (!read_arguments(bench, count, words, &output, error) || !bench_pipeline(bench, error) ||
        (bench->program && !time_program(bench, error)))
        return false;
    bench_write(bench, GRID_TEXT, stdout);
    return !output || write_markdown(bench, output, error);
}

int main(int count, char **words) {
    Arena arena = {0};
    Error error = {0};
    bool ok = run(&(Bench){.arena = &arena, .most_images = INT_MAX}, count, words, &error);
    arena_free(&arena);
    if (!ok)
        fprintf(stderr, "benchmark: %s\n", error.message);
    return ok ? EXIT_SUCCESS : error.misuse ? 2 : EXIT_FAILURE;
}
