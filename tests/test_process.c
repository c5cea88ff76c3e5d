#include "core/process.h"
#include "tests/support/check.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static ProcessResult result;
static Error error;

static bool run_script(const char *script, double seconds) {
    Process process = {WORDS("sh", "-c", script), scratch_path("."), seconds, NULL};
    return process_run(&process, test_arena(), &result, &error);
}

static void arguments_reach_the_program_untouched(void **state) {
    (void)state;
    Process process = {.arguments = WORDS("printf", "[%s]", "a b", "$HOME", "`x`;*", "")};
    assert_ok(process_run(&process, test_arena(), &result, &error), &error);
    assert_string_equal(result.out, "[a b][$HOME][`x`;*][]");
    assert_int_equal(result.out_size, strlen(result.out));
}

static void it_runs_in_its_folder_and_reads_nothing(void **state) {
    (void)state;
    scratch_file("here", "found");
    assert_ok(run_script("cat - here; echo aside >&2", 0), &error);
    assert_string_equal(result.out, "found");
    assert_string_equal(result.err, "aside\n");
}

static void a_failure_quotes_the_end_of_standard_error(void **state) {
    (void)state;
    assert_false(run_script("seq 100000 >&2; echo the cause >&2; exit 3", 0));
    assert_int_equal(result.ending, PROCESS_EXITED);
    assert_int_equal(result.status, 3);
    assert_contains(error.message, "sh exited with status 3: 99");
    assert_string_equal(strrchr(error.message, '\n'), "\nthe cause");
}

static void a_crash_names_its_signal(void **state) {
    (void)state;
    assert_false(run_script("kill -TERM $$", 0));
    assert_int_equal(result.ending, PROCESS_KILLED);
    assert_int_equal(result.status, SIGTERM);
    assert_contains(error.message, "killed by signal 15");
}

static void a_missing_program_differs_from_status_127(void **state) {
    (void)state;
    Process process = {.arguments = WORDS("ridgebench-no-such-program")};
    assert_false(process_run(&process, test_arena(), &result, &error));
    assert_int_equal(result.ending, PROCESS_NOT_STARTED);
    assert_int_equal(result.status, ENOENT);
    assert_false(run_script("exit 127", 0));
    assert_int_equal(result.ending, PROCESS_EXITED);
}

/* A process that has ended, reaped or not, has no program. */
static bool is_running(long pid) {
    return access(arena_printf(test_arena(), "/proc/%ld/exe", pid), F_OK) == 0;
}

static void the_time_limit_also_ends_grandchildren(void **state) {
    (void)state;
    assert_false(run_script("sleep 1000 & echo $!; wait", 1));
    assert_int_equal(result.ending, PROCESS_TIMED_OUT);
    assert_contains(error.message, "time limit of 1 s");
    long grandchild = strtol(result.out, NULL, 10);
    for (int i = 0; i < 1000 && is_running(grandchild); i++)
        usleep(10000);
    assert_false(is_running(grandchild));
}

static void the_limit_holds_for_silent_and_for_endless_output(void **state) {
    (void)state;
    assert_false(run_script("exec >&- 2>&-; sleep 1000", 0.1));
    assert_int_equal(result.ending, PROCESS_TIMED_OUT);
    assert_false(run_script("yes", 0.1));
    assert_int_equal(result.ending, PROCESS_TIMED_OUT);
}

static void a_request_to_stop_ends_the_child(void **state) {
    (void)state;
    atomic_bool stop = true;
    Process process = {.arguments = WORDS("sleep", "1000"), .stop = &stop};
    assert_false(process_run(&process, test_arena(), &result, &error));
    assert_int_equal(result.ending, PROCESS_KILLED);
}

static void of_huge_output_the_end_is_kept(void **state) {
    (void)state;
    assert_ok(run_script("head -c 40000000 /dev/zero; printf end", 0), &error);
    assert_in_range(result.out_size, 16 << 20, 32 << 20);
    assert_string_equal(result.out + result.out_size - 3, "end");
}

static void threads_get_their_own_output(void **state) {
    (void)state;
    int right = 0;
#pragma omp parallel for num_threads(4) reduction(+ : right)
    for (int i = 0; i < 40; i++) {
        Arena arena = {0};
        ProcessResult own;
        Error cause;
        const char *number = arena_printf(&arena, "%d", i);
        right +=
            process_run(&(Process){.arguments = WORDS("printf", number)}, &arena, &own, &cause) &&
            strcmp(own.out, number) == 0;
        arena_free(&arena);
    }
    assert_int_equal(right, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(arguments_reach_the_program_untouched),
        TEST(it_runs_in_its_folder_and_reads_nothing),
        TEST(a_failure_quotes_the_end_of_standard_error),
        TEST(a_crash_names_its_signal),
        TEST(a_missing_program_differs_from_status_127),
        TEST(the_time_limit_also_ends_grandchildren),
        TEST(the_limit_holds_for_silent_and_for_endless_output),
        TEST(a_request_to_stop_ends_the_child),
        TEST(of_huge_output_the_end_is_kept),
        TEST(threads_get_their_own_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
