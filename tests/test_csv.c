#include "tests/support/check.h"

#include "core/csv.h"
#include "core/file.h"
#include "core/random.h"

#include <string.h>

enum { NAME, VALUE, NOTE };
static const CsvColumns COLUMNS = {{"name", "value", "note"}, 2};

static bool print_row(const CsvRow *row, void *out, Error *error) {
    double value;
    if (!csv_number(row, VALUE, &value, error))
        return false;
    fprintf(out, "%s=%g%s|", row->cells[NAME], value, row->cells[NOTE]);
    return true;
}

/* The rows as name=value|, or else the error. */
static const char *read_path(const char *path) {
    enum { ROOM = 1000 };
    char *rows = arena_take_zeroed(test_arena(), ROOM);
    FILE *out = fmemopen(rows, ROOM - 1, "w");
    Error error;
    bool ok = csv_read(path, &COLUMNS, print_row, out, &error);
    fclose(out);
    return ok ? rows : arena_printf(test_arena(), "%s", error.message);
}

static const char *read_text(const char *text) {
    return read_path(scratch_file("rows.csv", text));
}

static void every_way_of_saving_gives_the_same_rows(void **state) {
    static const char *const SAVED[] = {
        "name,value\na,1.5\nb,-20\n",
        "name,value\na,1.5\nb,-20",
        "\xef\xbb\xbfname,value\r\na,1.5\r\nb,-20\r\n",
        "name,value\ra,1.5\rb,-20\r",
        "name;value\na;1,5\nb;-20\n",
        "name\tvalue\na\t1,5\nb\t-20\n",
        "name,value\na,\"1,5\"\nb,-20\n",
        "sep=;\nname;value\na;1.5\nb;-20\n",
        "Scores; \"first\" try, 5\" sensor\n\nname,value\na,1.5\nb,-20\n",
        "name,value\n\na,1.5\n  \n,\nb,-20\n,\n\n",
        "VALUE , Name \n1.5 , a\n-20, b\n",
        "\"name \",\"value\"\n\"a\",\"1.5\"\n\"b\",\" -20 \"\n",
        "\"\",name,other,value,\n1,a,\"x,\ny\",15e-1,\n2,b,,-2.0E+01,,\n",
        "name,value\na,1.5\nname,value\nb,-20\n",
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(SAVED); i++)
        assert_string_equal(read_text(SAVED[i]), "a=1.5|b=-20|");
}

static void an_optional_column_is_read_where_present(void **state) {
    (void)state;
    assert_string_equal(read_text("name,value,note\na,1,!\nb,2\n"), "a=1!|b=2|");
}

static void a_comma_before_three_digits_needs_other_evidence(void **state) {
    (void)state;
    assert_contains(read_text("name,value\na,5\nb,\"1,234\"\n"), "line 3: the comma in a number");
    assert_string_equal(read_text("name,value\na,\"1,234\"\nb,\"0,5\"\n"), "a=1.234|b=0.5|");
    assert_string_equal(read_text("name;value\na;1,234\n"), "a=1.234|");
}

static void faults_are_named_with_their_line(void **state) {
    static const char *const CASES[][2] = {
        {"", "rows.csv: the file is empty"},
        {"a,1\nb,2\n", "no header row with the columns name, value"},
        {"name,score\na,1\n", "\"value\" is missing"},
        {"name,value,Value\n", "two columns are named \"value\""},
        {"title\r\n\r\nname,value\r\na,1\r\n\r\nb,NaN\r\n",
         "rows.csv: line 6: the value is \"NaN\""},
        {"name,value\r\"a\",1\rb,1e999\r", "line 3: the value is \"1e999\", not a finite"},
        {"name,value\n\"a\nb\",1\nc,#DIV/0!\n", "line 4: the value \"#DIV/0!\" is not"},
        {"name,value\na,\n", "line 2: the value is missing"},
        {"name,value\na,0,5\n", "line 2: more cells than the header's 2"},
        {"name;value\na;1.234,5\n", "thousands separators"},
        {"name;value\na;1.234\nb;0,5\n", "line 2 has a number with a point and line 3"},
        {"name,value\na,1\n\"b,2\nc,3\n", "line 3: a quote is never closed"},
        {"name,value\na\"b,1\n", "line 2: a stray quote"},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(read_text(CASES[i][0]), CASES[i][1]);
    assert_contains(read_path(scratch_path("absent.csv")), "absent.csv: No such file");
    assert_contains(read_text(arena_printf(test_arena(), "name,value\n\"%*s", 200000, "")),
                    "line 2: a cell is longer than");
}

static void utf16_is_refused_with_the_remedy(void **state) {
    static const uint8_t TEXT[] = "\xff\xfen\0a\0m\0e\0";
    (void)state;
    Error error;
    const char *path = scratch_path("wide.csv");
    assert_ok(file_write(path, (Bytes){TEXT, sizeof TEXT}, test_arena(), &error), &error);
    assert_contains(read_path(path), "save it as \"CSV UTF-8\"");
    assert_false(csv_has_header(path, &COLUMNS));
    assert_true(csv_has_header(scratch_file("narrow.csv", "Value;Name\n"), &COLUMNS));
}

static void formulas_are_written_as_text(void **state) {
    static const char *const CASES[][2] = {
        {"plain_1", "plain_1"}, {"=1+1", "'=1+1"}, {"+x", "'+x"},        {"-x", "'-x"},
        {"@x", "'@x"},          {"'x", "'x"},      {"'=x", "''=x"},      {"=a,b", "\"'=a,b\""},
        {"5\"", "\"5\"\"\""},   {" a", "\" a\""},  {"a;=b", "\"a;=b\""}, {"", ""},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char written[20] = "";
        FILE *out = fmemopen(written, sizeof written, "w");
        csv_put_text(out, CASES[i][0]);
        fclose(out);
        assert_string_equal(written, CASES[i][1]);
    }
}

enum { LONGEST_TEXT = 6, RANDOM_ROWS = 30000 };

static void random_text(int row, char text[LONGEST_TEXT + 1]) {
    static const char AWKWARD[] = "a1 ,;\t\"'=+-@\r\n\xc3\xa9";
    Random random = {(uint64_t)row};
    int length = random_below(&random, LONGEST_TEXT + 1);
    for (int i = 0; i < length; i++)
        text[i] = AWKWARD[random_below(&random, COUNT_OF(AWKWARD) - 1)];
    text[length] = 0;
}

static bool compare_row(const CsvRow *row, void *context, Error *error) {
    int *rows = context;
    char expected[LONGEST_TEXT + 1];
    random_text((*rows)++, expected);
    return strcmp(row->cells[NAME], expected) == 0 || FAIL(error, "read \"%s\"", row->cells[NAME]);
}

/* The file is several chunks long, so cells also straddle their ends. */
static void written_text_is_read_back_unchanged(void **state) {
    (void)state;
    const char *path = scratch_file("random.csv", "name,value\n");
    FILE *out = fopen(path, "a");
    for (int row = 0; row < RANDOM_ROWS; row++) {
        char text[LONGEST_TEXT + 1];
        random_text(row, text);
        csv_put_text(out, text);
        fputs(",1\n", out);
    }
    fclose(out);
    int rows = 0;
    Error error;
    assert_ok(csv_read(path, &COLUMNS, compare_row, &rows, &error), &error);
    assert_int_equal(rows, RANDOM_ROWS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_way_of_saving_gives_the_same_rows),
        TEST(an_optional_column_is_read_where_present),
        TEST(a_comma_before_three_digits_needs_other_evidence),
        TEST(faults_are_named_with_their_line),
        TEST(utf16_is_refused_with_the_remedy),
        TEST(formulas_are_written_as_text),
        TEST(written_text_is_read_back_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
