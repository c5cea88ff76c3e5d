/* Layouts are written as paths separated by commas, with a bar between fingers. */
#include "tests/support/check.h"

#include "core/csv.h"
#include "dataset/describe.h"
#include "dataset/folder.h"

#include <string.h>
#include <unistd.h>

static const char *make_folder(const char *name, const char *layout) {
    char *rest = arena_printf(test_arena(), "%s", layout);
    for (const char *path; (path = strsep(&rest, ",|"));)
        scratch_file(path_join(name, path, test_arena()), "");
    return scratch_path(name);
}

/* The layout as it was understood, or else the error. */
static const char *understood(const char *folder) {
    Dataset dataset;
    Error error;
    if (!dataset_open(folder, test_arena(), &dataset, &error))
        return arena_printf(test_arena(), "%s", error.message);
    const Sample *samples = dataset.samples;
    const char *layout = samples[0].name;
    for (int i = 1; i < dataset.sample_count; i++)
        layout =
            arena_printf(test_arena(), "%s%c%s", layout,
                         samples[i].finger == samples[i - 1].finger ? ',' : '|', samples[i].name);
    return layout;
}

static const char *layout_understood(int index, const char *layout) {
    return understood(make_folder(arena_printf(test_arena(), "set%d", index), layout));
}

static void clear_layouts_are_read_in_order(void **state) {
    static const char *const LAYOUTS[] = {
        "2_1.bmp,2_2.bmp,2_10.bmp|10_1.bmp",
        "7_3_1.tif,7_3_2.TIF|7_4_1.wsq",
        "7-1.png,7 2.png,7_3.png|8 - 1.png",
        "ana_left-1.png,ana left 2.png|ana_right-1.png",
        "7_a.jpg,7_b.jpeg|8_a.jp2",
        "7_1_enhanced.png,7_2_enhanced.png|8_1_enhanced.png",
        "7_1.png,7_1 (2).png,7_1 - Copy.png|8_1.png",
        "ana_2024-01-05.png,ana_2024-02-07 10.15.png|bob_2024-01-05.png",
        "José d'Été_1.png,José d'Été_2.png|\xe6\x8c\x87 \"x\"_1.png|\xe7\xb4\x8b \"x\"_1.png",
        "DB1_B/images/7_1.tif,DB1_B/images/7_2.tif|DB1_B/images/8_1.tif",
        "a/7_1.png,b/c/7_2.png,7_3.png|a/8_1.png",
        "ana/s1/ana_1.png,ana/s2/ana_2.png|bob/s1/bob_1.png",
        "7/7_1.png,7/7_2.png|8/8_1.png",
        "5/L/5_L0_0.bmp,5/L/5_L0_1.bmp|5/L/5_L1_0.bmp|5/R/5_R0_0.bmp",
        "ana/1.png,ana/2.png|bob/1.png,bob/2.png",
        "ana/scan_1.png,ana/scan_2.png|bob/scan_1.png",
        "ana/take_1.png,ana/take_2.png|bob/take_1.png",
        "ana/IMG_0001.jpg,ana/IMG_0002.jpg|bob/IMG_0003.jpg|cy/DSC_0004.jpg",
        "ana/IMG_20240105_101500.jpg,ana/IMG_20240106_101501.jpg|bob/IMG_20240105_111500.jpg",
        "ana/dry.png,ana/first try.png,ana/wet_1.png|bob/dry.png",
        "ana/left/1.png,ana/left/2.png|ana/right/1.png|bob/left/1.png",
        "001/1/1.png,001/1/2.png|001/2/1.png|002/1/1.png|002/2/1.png",
        "ana/images/1.png,ana/images/2.png|bob/images/1.png",
        "ana/left_index_1.png,ana/left_index_2.png|ana/left_thumb_1.png|bob/left_index_1.png",
        "ana/f1_1.png,ana/f1_2.png|ana/f2_1.png|bob/f1_1.png",
        "session1/ana/1.png,session2/ana/1.png|session1/bob/1.png",
        "ana/day 1/1.png,ana/day 2/1.png|bob/day 1/1.png",
        "a004_02.png,b004_02.png|a004_03.png",
        "00000007_A_roll_02.png,00000007_R_500_slap_02.png|00000007_A_roll_03.png",
        "00000007_plain_500_11.png,00000007_roll_500_01.png|00000007_roll_500_06.png",
        ("Real/7__F_Left_ring_finger.BMP,Altered/Altered-Easy/7__F_Left_ring_finger_CR.BMP|"
         "Real/7__F_Right_ring_finger.BMP"),
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++)
        assert_string_equal(layout_understood(i, LAYOUTS[i]), LAYOUTS[i]);
}

static void doubtful_layouts_stop_with_the_reason_and_the_way_out(void **state) {
    static const char *const CASES[][2] = {
        {"7_1.png,7_2.png", "no impostor pairs"},
        {"7_1.png,8_1.png", "no genuine pairs"},
        {"a004_02.png,a004_03.png,a005_02.png", "no genuine pairs"},
        {"1.png,2.png,3.png", "does not say which finger"},
        {"7_1.png,7_2.png,8_1.png,roc.png", "roc.png does not say which finger"},
        {"a004_02.png,b004_02.png,c004_02.png", "c004_02.png does not say"},
        {"ana/1.png,ana/2.png,bob/1.png,roc.png", "roc.png does not say"},
        {"7_1.png,7_1.tif,7_2.png,8_1.png", "7_1.png and 7_1.tif may be one image in two formats"},
        {"ana/1.png,ana/1.tif,bob/1.png", "two formats"},
        {"7_1.png,7_2.png,8_1.png,7_1_mask.png", "7_1_mask.png may belong to finger \"7\""},
        {"7_1.png,7_2.png,8_1.png,out/7_1.png", "could be copies"},
        {"DB1/7_1.tif,DB1/7_2.tif,DB1/8_1.tif,DB2/7_1.tif", "separate datasets"},
        {"s1/7_1.png,s1/8_1.png,s2/7_1.png,s2/8_1.png", "could be copies"},
        {"s1/7/1.png,s1/ana/1.png,s2/ana/1.png,s2/ana/2.png", "may be one finger or two"},
        {"s1/1/1.png,s1/2/1.png,s1/3/1.png,s2/1/1.png,s2/1/2.png", "one finger or two"},
        {"ana/wet_1.png,ana/dry_2.png,bob/wet_3.png,cy/dry_4.png", "\"dry\" or its folder"},
        {"probe/1.png,probe/2.png,gallery/1.png,gallery/2.png", "--by stem"},
        {"ana/1.png,ana/2.png,ana/more/3.png,bob/1.png", "may belong to finger \"ana\""},
        {"ana_left.png,ana_right.png,bob_left.png", "seem to name different fingers"},
        {"7_1_L.png,7_1_R.png,8_1_L.png", "seem to name different fingers"},
        {"ana/left_index.png,ana/left_ring.png,bob/left_index.png", "different fingers"},
        {"07_1.png,7_2.png,7_3.png,8_1.png", "differ only in spelling"},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *message = layout_understood(i, CASES[i][0]);
        assert_contains(message, CASES[i][1]);
        assert_contains(message, "ridgebench manifest ");
    }
}

static void a_few_large_folders_may_be_sessions(void **state) {
    (void)state;
    for (int i = 0; i < 60; i++)
        scratch_file(arena_printf(test_arena(), "set/%c/%d.png", "ab"[i % 2], i / 2), "");
    assert_contains(understood(scratch_path("set")), "with 30 images in a folder");
}

static void clutter_is_left_out_and_other_files_are_mentioned(void **state) {
    (void)state;
    const char *folder = make_folder("set", "7_1.png,7_2.png,8_1.png,._7_1.png,.git/9_1.png,"
                                            "__MACOSX/9_1.png,thumbs.db,8_2.raw");
    assert_string_equal(understood(folder), "7_1.png,7_2.png|8_1.png");
    Dataset dataset;
    Error error;
    assert_ok(dataset_open(path_join(folder, "./", test_arena()), test_arena(), &dataset, &error),
              &error);
    Pairs pairs = {.genuine = 1, .impostor = 1, .impostors_possible = 2};
    assert_string_equal(dataset_describe(&dataset, &pairs, test_arena()),
                        "set: 3 images of 2 fingers, 1 to 2 impressions each (1 without a mate); "
                        "1 genuine and 1 impostor pairs (a seeded sample of 2)\n"
                        "  the finger is the name before its last separator:\n"
                        "    7_1.png is finger \"7\", impression \"1\"\n"
                        "    7_2.png is finger \"7\", impression \"2\"\n"
                        "    8_1.png is finger \"8\", impression \"1\"\n"
                        "  left out, not being images: 1 file, such as 8_2.raw");
}

static void an_image_needs_no_extension(void **state) {
    (void)state;
    scratch_file("set/7_2", "P2 2 1 255 0 255\n");
    scratch_file("set/README", "P2 is a kind of PGM.\n");
    assert_string_equal(understood(make_folder("set", "7_1.png,8_1.png")), "7_1.png,7_2|8_1.png");
}

static void links_are_followed_but_no_folder_is_read_twice(void **state) {
    static const char *const LINKS[][2] = {
        {".", "set/self"},       {"..", "set/up"},
        {"a", "set/latest"},     {"../outside", "set/b"},
        {"../outside", "set/c"}, {"../set", "outside/back"},
        {"loop", "set/loop"},    {"../outside/8_1.png", "set/9_1.png"},
        {"gone", "set/9_2.png"}, {"set", "alias"}};
    (void)state;
    make_folder("set", "a/7_1.png,a/7_2.png");
    make_folder("outside", "8_1.png");
    make_folder("sibling", "6_1.png");
    for (int i = 0; i < COUNT_OF(LINKS); i++)
        assert_int_equal(symlink(LINKS[i][0], scratch_path(LINKS[i][1])), 0);
    assert_string_equal(understood(scratch_path("alias")),
                        "a/7_1.png,a/7_2.png|b/8_1.png|9_1.png,9_2.png");
}

static void what_is_no_dataset_is_named(void **state) {
    (void)state;
    assert_contains(understood(scratch_path("absent")), "absent: No such file");
    assert_contains(understood(make_folder("set", "DB1_B.zip")), "only files such as DB1_B.zip");
    assert_contains(understood(scratch_file("7_1.png", "")), "not one image");
}

/* The rows of the reference table for one scheme, with its clutter. */
typedef struct {
    const char *scheme;
    const char *paths[20], *fingers[20], *impressions[20];
    int count;
} SchemeRows;

static bool take_scheme_row(const CsvRow *row, void *context, Error *error) {
    enum { SCHEME, PATH, FINGER, IMPRESSION };
    SchemeRows *rows = context;
    const char *path = row->cells[PATH];
    bool image = strcmp(row->cells[SCHEME], rows->scheme) == 0;
    if ((image || strcmp(row->cells[SCHEME], "any") == 0) && path[strlen(path) - 1] != '/')
        scratch_file(path_join(rows->scheme, path, test_arena()), "");
    if (!image)
        return true;
    rows->paths[rows->count] = arena_printf(test_arena(), "%s", path);
    rows->fingers[rows->count] = arena_printf(test_arena(), "%s", row->cells[FINGER]);
    rows->impressions[rows->count++] = arena_printf(test_arena(), "%s", row->cells[IMPRESSION]);
    return rows->count < COUNT_OF(rows->paths) || FAIL(error, "too many rows");
}

static void assert_labelled_as(const Dataset *dataset, const SchemeRows *rows) {
    int found = 0;
    for (const Sample *it = dataset->samples; it < dataset->samples + dataset->sample_count; it++)
        for (int i = 0; i < rows->count; i++)
            if (strcmp(it->name, rows->paths[i]) == 0) {
                assert_string_equal(dataset->fingers[it->finger], rows->fingers[i]);
                assert_string_equal(it->impression, rows->impressions[i]);
                found++;
            }
    assert_int_equal(found, rows->count);
    assert_int_equal(found, dataset->sample_count);
}

static void the_reference_names_give_their_labels(void **state) {
    static const char *const SCHEMES[] = {"fvc",      "fvc2006",          "neurotechnology",
                                          "casia-v5", "socofing",         "nist-sd302",
                                          "minex",    "folder-per-finger"};
    static const CsvColumns COLUMNS = {{"scheme", "path", "finger", "impression"}, 4};
    (void)state;
    for (int i = 0; i < COUNT_OF(SCHEMES); i++) {
        SchemeRows rows = {.scheme = SCHEMES[i]};
        Dataset dataset;
        Error error;
        assert_ok(
            csv_read(shared_path("inputs/names.tsv"), &COLUMNS, take_scheme_row, &rows, &error),
            &error);
        assert_ok(dataset_open(scratch_path(SCHEMES[i]), test_arena(), &dataset, &error), &error);
        assert_labelled_as(&dataset, &rows);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(clear_layouts_are_read_in_order),
        TEST(doubtful_layouts_stop_with_the_reason_and_the_way_out),
        TEST(a_few_large_folders_may_be_sessions),
        TEST(clutter_is_left_out_and_other_files_are_mentioned),
        TEST(an_image_needs_no_extension),
        TEST(links_are_followed_but_no_folder_is_read_twice),
        TEST(what_is_no_dataset_is_named),
        TEST(the_reference_names_give_their_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
