/* Stored work is reused for as long as the versions of its algorithms stand, so no output may
 * change without its version. Each algorithm runs on prints drawn here, and its output is compared
 * with tests/versions.txt. `make record-versions` rewrites that file.
 *
 * FFTW and libm may differ in their last bits between machines. Where they behave as they did when
 * the file was recorded, outputs must be identical; elsewhere a few pixels may differ. */
#include "core/hash.h"
#include "core/random.h"
#include "enhance/enhancer.h"
#include "eval/run/output.h"
#include "image/scale.h"
#include "match/matcher.h"
#include "minutiae/extract.h"
#include "tests/support/check.h"

#include <fftw3.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define RECORD_PATH "tests/versions.txt"

enum {
    PRINTS = 4,
    WIDTH = 251,
    HEIGHT = 290,
    SPIRALS = 30,
    SUMS = 4,
    TEXT = 64,
    MOST_RECORDS = 64
};

/* Sums with random signs move by about the root of the number of pixels that changed. */
static const double SUM_TOLERANCE = 12;

typedef struct {
    char name[TEXT];
    char versions[TEXT]; /* its own, and those of the steps before it */
    Hash hash;
    double sums[SUMS];
} Record;

typedef struct {
    Record items[MOST_RECORDS];
    int count;
} Records;

/* Two impressions each of two fingers: rings with a spiral for each minutia, turned and shifted,
 * with a faint band and noise. Nothing here depends on the machine. */
static Image draw_print(int index, float noise) {
    Random finger = {(uint64_t)index / 2}, sensor = {100 + (uint64_t)index};
    float spirals[SPIRALS][2], turn = 0.2f * (float)(index % 2),
                               period = 8.5f + (float)(index >= 2);
    for (int i = 0; i < 2 * SPIRALS; i++)
        spirals[i / 2][i % 2] = random_between(&finger, -100, 100);
    Image image = image_new(WIDTH, HEIGHT, test_arena());
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++) {
            float dx = (float)(column - 125 - 3 * index), dy = (float)(row - 140);
            float x = dx * quick_cos(turn) - dy * quick_sin(turn);
            float y = dx * quick_sin(turn) + dy * quick_cos(turn);
            float radius = sqrtf(x * x + 0.7f * y * y), phase = 2 * PI * radius / period;
            for (int i = 0; i < SPIRALS; i++)
                phase += (i % 2 ? 1.0f : -1.0f) * quick_atan2(y - spirals[i][1], x - spirals[i][0]);
            float ink = ramp(radius, 115, 105) * (fabsf(dy - 0.3f * dx - 50) < 12 ? 0.25f : 1);
            float level = 215 - ink * (85 + 75 * quick_cos(phase)) +
                          noise * (0.1f + ink) * random_between(&sensor, -1, 1);
            image_row(image, row)[column] = (uint8_t)clamp_float(level, 0, 255);
        }
    return image;
}

static Record *begin(Records *records, const char *name, const char *versions) {
    assert_true(records->count < MOST_RECORDS);
    Record *record = &records->items[records->count++];
    snprintf(record->name, TEXT, "%s", name);
    snprintf(record->versions, TEXT, "%s", versions);
    return record;
}

static void add_to_sums(Record *record, uint64_t place, double value) {
    uint64_t signs = random_bits(&(Random){place});
    for (int i = 0; i < SUMS; i++)
        record->sums[i] += signs >> i & 1 ? value : -value;
}

static void add_image(Record *record, Image image) {
    record->hash = hash_bytes(record->hash, image.pixels, image_area(image));
    for (size_t i = 0; i < image_area(image); i++)
        add_to_sums(record, i, image.pixels[i] / 255.0);
}

static void add_number(Record *record, int place, float value) {
    record->hash = hash_bytes(record->hash, &value, sizeof value);
    add_to_sums(record, (uint64_t)place, value);
}

static void record_machine(Records *records) {
    enum { SIDE = 32, SAMPLES = 20000 };
    Record *record = begin(records, "machine", "-");
    Random random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        double y = 0.01 + 7 * random_unit(&random);
        float x = (float)y;
        double values[] = {sinf(x), cosf(x), expf(-x), logf(x), powf(x, 0.7f), atan2f(x, 2),
                           sin(y),  cos(y),  exp(-y),  log(y),  pow(y, 0.7),   atan2(y, 2)};
        record->hash = hash_bytes(record->hash, values, sizeof values);
    }
    fftwf_complex *block = fftwf_alloc_complex((size_t)SIDE * SIDE);
    fftwf_plan plan = fftwf_plan_dft_2d(SIDE, SIDE, block, block, FFTW_FORWARD, FFTW_ESTIMATE);
    for (int i = 0; i < 2 * SIDE * SIDE; i++)
        ((float *)block)[i] = random_between(&random, -1, 1);
    fftwf_execute(plan);
    record->hash = hash_bytes(record->hash, block, sizeof *block * SIDE * SIDE);
    fftwf_destroy_plan(plan);
    fftwf_free(block);
}

static void record_prints(Records *records, Print *prints) {
    Record *record = begin(records, "print", arena_printf(test_arena(), "%d", PRINT_VERSION));
    for (int i = 0; i < PRINTS; i++) {
        Image grey = draw_print(i, 60);
        assert_true(print_find(grey, NULL, test_arena(), &prints[i]));
        add_image(record, prints[i].mask);
        add_image(record, prints[i].quality);
        add_image(record, image_rescale(grey, i % 2 ? 0.6 : 1.4, test_arena()));
        add_number(record, i, ridge_period_measure(grey, test_arena()));
    }
}

/* A changed default is other work already, so the parameters count as part of the version. */
static void record_enhancer(Records *records, const Method *method, const Print *prints) {
    EnhancerSpec spec;
    Error error;
    assert_ok(enhancer_parse(method->name, &spec, &error), &error);
    Hash defaults = hash_text(0, spec_resolved(method, &spec.settings, test_arena()));
    Record *record = begin(records, method->name,
                           arena_printf(test_arena(), "%d.%d-%04x", PRINT_VERSION, method->version,
                                        (unsigned)(defaults & 0xffff)));
    for (int i = 0; i < PRINTS; i += 2)
        add_image(record, enhance(&spec, &prints[i], NULL, test_arena()));
}

static void record_outputs(Records *records, const Print *prints) {
    EnhancerSpec threshold;
    Error error;
    assert_ok(enhancer_parse("threshold", &threshold, &error), &error);
    Record *record = begin(records, "output",
                           arena_printf(test_arena(), "%d.%d.%d", PRINT_VERSION,
                                        threshold.enhancer->method.version, OUTPUT_VERSION));
    int reading;
    Image larger = image_rescale(draw_print(0, 0), 1.5, test_arena());
    Image map = output_to_map(larger, &prints[0], test_arena(), &reading);
    add_image(record, map);
    add_image(record, output_to_map(map, &prints[0], test_arena(), &reading));
}

static void record_templates(Records *records, const Print *prints, Template *templates) {
    Record *record = begin(records, "extractor",
                           arena_printf(test_arena(), "%d.%d", PRINT_VERSION, EXTRACTOR_VERSION));
    for (int i = 0; i < PRINTS; i++) {
        Image map = draw_print(i, 45);
        for (size_t at = 0; at < image_area(map); at++)
            map.pixels[at] = map.pixels[at] < 130 && prints[i].mask.pixels[at] ? RIDGE : VALLEY;
        assert_true(template_extract(map, &prints[i], NULL, test_arena(), &templates[i]));
        Bytes packed = template_pack(&templates[i], test_arena());
        record->hash = hash_bytes(record->hash, packed.data, packed.size);
        for (int m = 0; m < templates[i].count; m++)
            add_number(record, m, templates[i].minutiae[m].x + templates[i].minutiae[m].y);
    }
}

static void record_matcher(Records *records, const Matcher *matcher, const Template *templates) {
    Record *record = begin(records, matcher->method.name,
                           arena_printf(test_arena(), "%d.%d.%d", PRINT_VERSION, EXTRACTOR_VERSION,
                                        matcher->method.version));
    for (int a = 0; a < PRINTS; a++)
        for (int b = a + 1; b < PRINTS; b++) {
            const Prepared *first = matcher->prepare(&templates[a], test_arena());
            const Prepared *second = matcher->prepare(&templates[b], test_arena());
            add_number(record, a * PRINTS + b,
                       100 * matcher->compare(first, second, test_arena(), NULL));
        }
}

static void compute(Records *records) {
    Print prints[PRINTS];
    Template templates[PRINTS];
    record_machine(records);
    record_prints(records, prints);
    for (int i = 0; i < enhancer_count(); i++)
        record_enhancer(records, &enhancer_at(i)->method, prints);
    record_outputs(records, prints);
    record_templates(records, prints, templates);
    for (int i = 0; i < matcher_count(); i++)
        record_matcher(records, matcher_at(i), templates);
}

static void load(Records *records) {
    for (char *rest = arena_printf(test_arena(), "%s", file_text(RECORD_PATH)); *rest;) {
        char *line = strsep(&rest, "\n"), *name = strsep(&line, " ");
        Record *record = begin(records, name, strsep(&line, " "));
        record->hash = strtoull(line, &line, 16);
        for (int i = 0; i < SUMS; i++)
            record->sums[i] = strtod(line, &line);
    }
}

static void save(const Records *records) {
    Output output;
    Error error;
    assert_ok(output_open(RECORD_PATH, test_arena(), &output, &error), &error);
    for (const Record *r = records->items; r < records->items + records->count; r++)
        fprintf(output.stream, "%s %s %016" PRIx64 " %.0f %.0f %.0f %.0f\n", r->name, r->versions,
                r->hash, r->sums[0], r->sums[1], r->sums[2], r->sums[3]);
    assert_ok(output_commit(&output, &error), &error);
}

static bool same_output(const Record *a, const Record *b, bool exactly) {
    bool near = true;
    for (int i = 0; i < SUMS; i++)
        near = near && fabs(a->sums[i] - b->sums[i]) <= SUM_TOLERANCE;
    return exactly ? a->hash == b->hash : near;
}

typedef enum { AS_RECORDED, NOT_RECORDED, CHANGED_SILENTLY } Finding;

static Finding judge(const Record *now, const Records *recorded, bool exactly) {
    for (const Record *then = recorded->items; then < recorded->items + recorded->count; then++)
        if (strcmp(then->name, now->name) == 0 && strcmp(then->versions, now->versions) == 0)
            return same_output(now, then, exactly) ? AS_RECORDED : CHANGED_SILENTLY;
    return NOT_RECORDED;
}

static void no_output_changes_without_its_version(void **state) {
    (void)state;
    Records *now = NEW_ZEROED(test_arena(), Records, 2), *recorded = now + 1;
    const char *recording = getenv("RIDGEBENCH_RECORD");
    compute(now);
    load(recorded);
    bool same_machine = now->items[0].hash == recorded->items[0].hash;
    int faults = 0;
    for (const Record *record = now->items + 1; record < now->items + now->count; record++) {
        Finding finding = judge(record, recorded, same_machine);
        if (finding == CHANGED_SILENTLY)
            print_message("%s: its output changed, so raise its version\n", record->name);
        if (finding == NOT_RECORDED && !recording)
            print_message("%s: it has a new version, so `make record-versions`\n", record->name);
        faults += finding == CHANGED_SILENTLY || (finding == NOT_RECORDED && !recording);
    }
    if (!recording || strcmp(recording, "force") != 0)
        assert_int_equal(faults, 0);
    if (recording)
        save(now);
}

static void a_change_is_noticed_and_last_bits_are_forgiven_elsewhere(void **state) {
    (void)state;
    Records *records = NEW_ZEROED(test_arena(), Records, 2), *changed = records + 1;
    Image map = image_filled(100, 100, VALLEY, test_arena());
    add_image(begin(records, "method", "1"), map);
    memset(map.pixels, RIDGE, 3);
    add_image(begin(changed, "method", "1"), map);
    memset(map.pixels, RIDGE, 1000);
    add_image(begin(changed, "method", "1"), map);
    add_image(begin(changed, "method", "2"), map);
    assert_int_equal(judge(&changed->items[0], records, true), CHANGED_SILENTLY);
    assert_int_equal(judge(&changed->items[0], records, false), AS_RECORDED);
    assert_int_equal(judge(&changed->items[1], records, false), CHANGED_SILENTLY);
    assert_int_equal(judge(&changed->items[2], records, true), NOT_RECORDED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(no_output_changes_without_its_version),
        TEST(a_change_is_noticed_and_last_bits_are_forgiven_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
