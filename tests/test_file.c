#include "core/file.h"
#include "tests/support/check.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static Error error;

static bool write_text(const char *path, const char *text) {
    return file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, test_arena(), &error);
}

static const char *text_of(const char *path) {
    Bytes bytes;
    assert_ok(file_read(path, 1 << 20, test_arena(), &bytes, &error), &error);
    return (const char *)bytes.data;
}

static const char *descriptor_path(int file) {
    return arena_printf(test_arena(), "/dev/fd/%d", file);
}

static void assert_no_temporary(void) {
    glob_t found;
    assert_int_equal(glob(scratch_path(".*.part"), 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

static void reading_names_the_file_and_the_cause(void **state) {
    (void)state;
    Bytes bytes;
    assert_false(file_read(scratch_path("absent"), 9, test_arena(), &bytes, &error));
    assert_contains(error.message, "absent: No such file");
    assert_false(file_read(scratch_path("."), 9, test_arena(), &bytes, &error));
    assert_contains(error.message, "Is a directory");
    assert_true(file_read(scratch_file("five", "12345"), 5, test_arena(), &bytes, &error));
    assert_false(file_read(scratch_path("five"), 4, test_arena(), &bytes, &error));
    assert_contains(error.message, "five: too large");
}

static void streams_are_read_to_their_end_or_the_limit(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_ok(write_text(descriptor_path(ends[1]), "piped"), &error);
    close(ends[1]);
    assert_string_equal(text_of(descriptor_path(ends[0])), "piped");
    close(ends[0]);
    Bytes bytes;
    assert_false(file_read("/dev/zero", 300000, test_arena(), &bytes, &error));
    assert_contains(error.message, "too large");
}

static void a_file_changes_only_on_commit(void **state) {
    (void)state;
    const char *path = scratch_file("out", "old");
    Output dropped, kept;
    assert_ok(output_open(path, test_arena(), &dropped, &error), &error);
    assert_ok(output_open(path, test_arena(), &kept, &error), &error);
    fputs("dropped", dropped.stream);
    fputs("new", kept.stream);
    fflush(kept.stream);
    output_discard(&dropped);
    assert_string_equal(text_of(path), "old");
    assert_ok(output_commit(&kept, &error), &error);
    assert_string_equal(text_of(path), "new");
    assert_no_temporary();
}

static void a_failed_write_keeps_the_old_file(void **state) {
    (void)state;
    const char *path = scratch_file("out", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool ok = write_text(path, "more than there is room for");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(ok);
    assert_contains(error.message, "out: cannot write: File too large");
    assert_string_equal(text_of(path), "old");
    assert_no_temporary();
}

static void impossible_paths_are_refused(void **state) {
    (void)state;
    assert_false(write_text(scratch_path("absent/out"), "x"));
    assert_contains(error.message, "absent/out: cannot write: No such file");
    assert_false(write_text(scratch_path("."), "x"));
    assert_contains(error.message, "Is a directory");
    assert_int_equal(symlink("loop", scratch_path("loop")), 0);
    assert_false(write_text(scratch_path("loop"), "x"));
    assert_false(write_text("", "x"));
}

static void links_and_permissions_survive(void **state) {
    (void)state;
    const char *link = scratch_path("link"), *target = scratch_path("target");
    assert_int_equal(symlink("target", link), 0);
    assert_ok(write_text(link, "first"), &error);
    assert_int_equal(chmod(target, 0600), 0);
    assert_ok(write_text(link, "second"), &error);
    assert_string_equal(text_of(target), "second");
    assert_true(path_same_file(link, target));
    assert_false(path_same_file(link, scratch_file("other", "second")));
    struct stat status;
    assert_true(!lstat(link, &status) && S_ISLNK(status.st_mode));
    assert_true(!stat(target, &status) && (status.st_mode & 0777) == 0600);
}

/* As in `ridgebench ... -o /dev/stdout >> log`. */
static void a_redirected_descriptor_is_written_in_place(void **state) {
    (void)state;
    int file = open(scratch_file("log", "one "), O_WRONLY | O_APPEND);
    assert_int_equal(symlink(descriptor_path(file), scratch_path("stdout")), 0);
    assert_ok(write_text(scratch_path("stdout"), "two "), &error);
    assert_int_equal(write(file, "three", 5), 5);
    close(file);
    assert_string_equal(text_of(scratch_path("log")), "one two three");
}

static void folders_are_made_and_removed(void **state) {
    (void)state;
    for (int twice = 0; twice < 2; twice++)
        assert_ok(folder_make(scratch_path("a//b/c/"), test_arena(), &error), &error);
    assert_false(folder_make(scratch_file("a/b/c/file", ""), test_arena(), &error));
    assert_contains(error.message, "Not a directory");
    assert_false(folder_make("", test_arena(), &error));
    const char *outside = scratch_file("kept/file", "kept");
    assert_int_equal(symlink(scratch_path("kept"), scratch_path("a/link")), 0);
    folder_remove(scratch_path("a"));
    assert_int_equal(access(scratch_path("a"), F_OK), -1);
    assert_string_equal(text_of(outside), "kept");
}

static void paths_are_split(void **state) {
    (void)state;
    assert_string_equal(path_name("a/b.c/d.tar.gz"), "d.tar.gz");
    assert_string_equal(path_extension("a/b.c/d.tar.gz"), "gz");
    assert_string_equal(path_extension("a/b.c/d"), "");
    assert_string_equal(path_extension("a/.hidden"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(reading_names_the_file_and_the_cause),
        TEST(streams_are_read_to_their_end_or_the_limit),
        TEST(a_file_changes_only_on_commit),
        TEST(a_failed_write_keeps_the_old_file),
        TEST(impossible_paths_are_refused),
        TEST(links_and_permissions_survive),
        TEST(a_redirected_descriptor_is_written_in_place),
        TEST(folders_are_made_and_removed),
        TEST(paths_are_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
