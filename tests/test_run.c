/* Running experiments through the library: versions, progress and stopping. */
#include "dataset/synth.h"
#include "eval/run/run.h"
#include "eval/run/stale.h"
#include "tests/support/check.h"

#include <string.h>

static Error error;

typedef struct {
    int64_t enhanced, matched; /* as the stages ended */
    bool stop_when_matching;
    atomic_bool stop;
} Watch;

static void watch_progress(void *context, const char *stage, int64_t done, int64_t total) {
    Watch *watch = context;
    bool matching = strcmp(stage, "matching") == 0;
    if (done == total && strcmp(stage, "enhancing") == 0)
        watch->enhanced = done;
    if (done == total && matching)
        watch->matched = done;
    if (matching && watch->stop_when_matching)
        atomic_store(&watch->stop, true);
}

/* Runs one enhancer on six prints, and gives what the database then shows. */
static int run(EnhancerSpec spec, Watch *watch, Experiment **shown) {
    Dataset dataset;
    const Matcher *matcher;
    Db *db = NULL;
    assert_ok(dataset_open(scratch_path("set"), test_arena(), &dataset, &error) &&
                  matcher_find("tico", &matcher, &error) &&
                  db_open(scratch_path("a.db"), DB_WRITE, &db, &error),
              &error);
    RunRequest request = {&dataset,
                          1,
                          &(Contender){.spec = spec},
                          1,
                          &matcher,
                          1,
                          .dpi = 500,
                          .observer = {NULL, watch_progress, watch, &watch->stop}};
    int count;
    bool finished = run_experiments(db, &request, test_arena(), shown, &count, &error);
    assert_int_equal(finished, !watch->stop_when_matching);
    assert_ok(db_experiments(db, test_arena(), shown, &count, &error), &error);
    db_close(db);
    return count;
}

static EnhancerSpec prepare(void) {
    EnhancerSpec spec;
    assert_ok(synth_write(scratch_path("set"), (SynthPlan){1, 3, 2}, test_arena(), &error) &&
                  enhancer_parse("threshold", &spec, &error),
              &error);
    return spec;
}

static void a_new_version_redoes_the_work(void **state) {
    (void)state;
    EnhancerSpec spec = prepare(), earlier = spec;
    Enhancer before = *spec.enhancer;
    before.method.version--;
    earlier.enhancer = &before;
    Watch first = {0}, second = {0}, third = {0};
    Experiment *shown;
    assert_int_equal(run(earlier, &first, &shown), 1);
    assert_true(experiment_is_stale(shown));
    assert_int_equal(run(spec, &second, &shown), 1);
    assert_false(experiment_is_stale(shown));
    assert_int_equal(second.enhanced, 6);
    assert_int_equal(second.matched, 15);
    run(spec, &third, &shown);
    assert_int_equal(third.enhanced + third.matched, 0);

    int *versions[] = {&shown->matcher_version, &shown->print_version, &shown->extractor_version};
    for (int i = 0; i < COUNT_OF(versions); i++) {
        --*versions[i];
        assert_true(experiment_is_stale(shown));
        ++*versions[i];
    }
}

static void a_stopped_run_shows_nothing_and_keeps_its_work(void **state) {
    (void)state;
    EnhancerSpec spec = prepare();
    Watch stopped = {.stop_when_matching = true}, resumed = {0};
    Experiment *shown;
    assert_int_equal(run(spec, &stopped, &shown), 0);
    assert_int_equal(stopped.enhanced, 6);
    assert_int_equal(run(spec, &resumed, &shown), 1);
    assert_int_equal(resumed.enhanced, 0);
    assert_int_equal(resumed.matched, 15);
}

static void a_terminal_gets_a_bar_and_a_pipe_does_not(void **state) {
    (void)state;
    prepare();
    scratch_file("slow.sh", "sleep 0.15; cp \"$1\" \"$2\"\n");
    const char *command = "\"$RIDGEBENCH\" run set --enhancer threshold --threads 1 --redo "
                          "--command 'slow=sh slow.sh {in} {out}'";
    const char *screen = output_of(RUN_TOOL("script", "-qec", command, "/dev/null"));
    assert_contains(screen, "enhancing [####");
    assert_contains(screen, " left");
    assert_lacks(RUN_TOOL("sh", "-c", command).err, "\r");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_new_version_redoes_the_work),
        TEST(a_stopped_run_shows_nothing_and_keeps_its_work),
        TEST(a_terminal_gets_a_bar_and_a_pipe_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
