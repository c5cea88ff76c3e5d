/* The arena, and the quick arithmetic against libm. */
#include "core/random.h"
#include "tests/support/check.h"

#include <string.h>

static void quick_functions_keep_their_stated_error(void **state) {
    (void)state;
    for (int step = -4000; step <= 4000; step++) {
        float angle = (float)step / 100;
        assert_near(quick_cos(angle), cosf(angle), 0.0002);
        assert_near(quick_sin(angle), sinf(angle), 0.0002);
        assert_near(fabs(remainder(wrap_angle(angle) - angle, 2 * M_PI)), 0, 1e-5);
        float found = quick_atan2(3 * sinf(angle), 3 * cosf(angle));
        assert_near(remainder(found - angle, 2 * M_PI), 0, 0.0007);
    }
    assert_near(quick_atan2(0, 0), 0, 0);
}

static void releasing_keeps_what_came_before_the_mark(void **state) {
    (void)state;
    Arena *arena = test_arena();
    Random random = {1};
    const char *kept = arena_printf(arena, "%s %d", "kept", 7);
    ArenaMark mark = arena_mark(arena);
    for (int turn = 0; turn < 20; turn++) {
        uint8_t *parts[4];
        size_t sizes[4];
        for (int i = 0; i < 4; i++) {
            sizes[i] = 1 + (size_t)random_below(&random, 5 << 20);
            parts[i] = memset(arena_take(arena, sizes[i]), i, sizes[i]);
            assert_int_equal((uintptr_t)parts[i] % 64, 0);
        }
        for (int i = 0; i < 4; i++)
            assert_true(parts[i][0] == i && parts[i][sizes[i] - 1] == i);
        arena_release(arena, mark);
    }
    assert_string_equal(kept, "kept 7");
}

static void arrays_grow_without_losing_items(void **state) {
    (void)state;
    int *items = NULL, count = 0;
    for (int i = 0; i < 1000; i++)
        *APPEND(test_arena(), items, count) = 3 * i;
    for (int i = 0; i < count; i++)
        assert_int_equal(items[i], 3 * i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(quick_functions_keep_their_stated_error),
        TEST(releasing_keeps_what_came_before_the_mark),
        TEST(arrays_grow_without_losing_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
