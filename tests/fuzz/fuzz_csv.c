#include "tests/fuzz/fuzz.h"

#include "core/csv.h"
#include "dataset/manifest.h"

#include <math.h>

void fuzz_seeds(Arena *arena) {
    (void)arena;
    add_text_seed("path,finger\na.png,1\nb.png,1\nc.png,2\n");
    add_text_seed(
        "\xef\xbb\xbfsep=;\r\nFinger;Path;Impression;DPI\r\n\"x;\"\"y\";./a.png;1;500,5\r\n"
        ";;;\r\n'=z; .\\b.png ;2;1000\r\n");
    add_text_seed("A title\n\npath\tfinger\tdpi\nd.png\tZo\xc3\xab\t5e2\npath\tfinger\tdpi\n"
                  "e.png\t\"two\nlines\"\t569.0\nf.png\t01\t\n");
    add_seed((Bytes){(const uint8_t *)u"\ufeffpath\tfinger\na.png\t1\n", 42});
}

static bool read_number(const CsvRow *row, void *context, Error *error) {
    (void)context;
    double value = 0;
    bool ok = !*row->cells[1] || csv_number(row, 1, &value, error);
    assert(!ok || isfinite(value));
    return ok;
}

/* Once as any table with numbers, and once as a manifest. */
void fuzz_one(Bytes input, Arena *arena) {
    const char *path = input_file("manifest.csv", input, arena);
    Dataset dataset;
    Error error;
    csv_read(path, &(CsvColumns){{"finger", "dpi"}, 1}, read_number, NULL, &error);
    if (manifest_read(path, arena, &dataset, &error))
        for (int i = 0; i < dataset.sample_count; i++)
            assert(dataset.samples[i].finger < dataset.finger_count);
}
