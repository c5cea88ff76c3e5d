/* The benchmark's tables, under a statement of the machine and the yardstick. */
#include "bench/bench.h"

#include "core/cpu.h"
#include "core/version.h"

#include <omp.h>
#include <string.h>

Grid *bench_table(Bench *bench, const char *title, const char *const *headings) {
    Section *section = APPEND(bench->arena, bench->sections, bench->section_count);
    *section = (Section){title, {.arena = bench->arena}};
    for (int i = 0; headings[i]; i++)
        grid_column(&section->grid, headings[i], i > 0);
    return &section->grid;
}

void target_cells(Grid *grid, const char *target, bool met) {
    grid_cell(grid, target ? target : "");
    grid_cell(grid, !target ? "" : met ? "met" : "MISSED");
}

static const char *processor_name(Arena *arena) {
    char line[256], name[128] = "an unnamed processor";
    FILE *stream = fopen("/proc/cpuinfo", "r");
    if (stream) {
        while (fgets(line, sizeof line, stream) && sscanf(line, "model name : %127[^\n]", name) < 1)
            continue;
        fclose(stream);
    }
    return arena_printf(arena, "%s", name);
}

static void write_conditions(const Bench *bench, FILE *stream) {
    fprintf(stream, "- Program: ridgebench %s\n", version_build());
    fprintf(stream, "- Machine: %s, %d cores, %s kernels\n", processor_name(bench->arena),
            omp_get_num_procs(), cpu_level_name(cpu_level()));
    fputs("- Datasets:", stream);
    for (int i = 0; i < bench->dataset_count; i++)
        fprintf(stream, "%s %s", i ? "," : "", bench->datasets[i].name);
    fprintf(stream, "\n- Yardstick: %.2f ms, the mean CPU time of mindtct on these images\n",
            1e3 * bench->yardstick);
}

void bench_write(const Bench *bench, GridFormat format, FILE *stream) {
    bool markdown = format == GRID_MARKDOWN;
    if (markdown)
        fputs("# Speed\n\nWritten by `make bench`. [docs/speed.md](../docs/speed.md) gives the "
              "method.\n\n",
              stream);
    write_conditions(bench, stream);
    for (int i = 0; i < bench->section_count; i++) {
        fprintf(stream, "\n%s%s\n\n", markdown ? "## " : "", bench->sections[i].title);
        grid_write(&bench->sections[i].grid, format, stream);
    }
}
