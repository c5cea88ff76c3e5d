#include "tests/support/check.h"

#include "core/random.h"
#include "dataset/pairs.h"

/* With `impressions` 0, each finger has 1 to 5. */
static Dataset make_dataset(int count, int impressions) {
    Dataset dataset = {.samples = NEW_ZEROED(test_arena(), Sample, count), .sample_count = count};
    Random random = {1};
    for (int i = 0, left = 0; i < count; i++, left--) {
        if (left == 0) {
            left = impressions ? impressions : 1 + random_below(&random, 5);
            dataset.finger_count++;
        }
        dataset.samples[i].finger = dataset.finger_count - 1;
    }
    return dataset;
}

static Pairs choose(const Dataset *dataset, Protocol protocol, int64_t most_impostors) {
    Hash *contents = NEW(test_arena(), Hash, dataset->sample_count);
    for (int i = 0; i < dataset->sample_count; i++)
        contents[i] = (Hash)i;
    return pairs_choose(dataset, contents, protocol, most_impostors, test_arena());
}

static bool is_genuine(const Dataset *dataset, Pair pair) {
    return dataset->samples[pair.probe].finger == dataset->samples[pair.gallery].finger;
}

static bool is_first(const Dataset *dataset, int sample) {
    return sample == 0 || !is_genuine(dataset, (Pair){sample - 1, sample});
}

static int64_t rank(Pair pair) {
    return (int64_t)pair.probe << 32 | pair.gallery;
}

static void assert_well_formed(const Dataset *dataset, Pairs pairs) {
    int64_t genuine = 0;
    for (int64_t i = 0; i < pairs.count; i++) {
        assert_true(pairs.items[i].probe < pairs.items[i].gallery);
        assert_true(i == 0 || rank(pairs.items[i - 1]) < rank(pairs.items[i]));
        genuine += is_genuine(dataset, pairs.items[i]);
    }
    assert_int_equal(genuine, pairs.genuine);
    assert_int_equal(pairs.count - genuine, pairs.impostor);
}

static int64_t in_common(Pairs a, Pairs b) {
    int64_t common = 0;
    for (int64_t i = 0, j = 0; i < a.count && j < b.count;) {
        int64_t left = rank(a.items[i]), right = rank(b.items[j]);
        common += left == right;
        i += left <= right;
        j += right <= left;
    }
    return common;
}

static void a_full_fvc_set_has_the_published_counts(void **state) {
    (void)state;
    Dataset dataset = make_dataset(800, 8);
    Pairs pairs = choose(&dataset, PAIRS_FVC, 1000000);
    assert_int_equal(pairs.genuine, 2800);
    assert_int_equal(pairs.impostor, 4950);
}

static void both_protocols_agree_with_a_plain_double_loop(void **state) {
    (void)state;
    Dataset dataset = make_dataset(60, 0);
    for (Protocol protocol = PAIRS_ALL; protocol <= PAIRS_FVC; protocol++) {
        Pairs pairs = choose(&dataset, protocol, INT64_MAX);
        int64_t count = 0;
        for (int a = 0; a < dataset.sample_count; a++)
            for (int b = a + 1; b < dataset.sample_count; b++)
                if (protocol == PAIRS_ALL || is_genuine(&dataset, (Pair){a, b}) ||
                    (is_first(&dataset, a) && is_first(&dataset, b)))
                    assert_int_equal(rank(pairs.items[count++]), rank((Pair){a, b}));
        assert_int_equal(count, pairs.count);
        assert_well_formed(&dataset, pairs);
    }
}

static void a_sample_has_the_size_asked_and_lies_within_a_larger_one(void **state) {
    static const int64_t SIZES[] = {0, 1, 999, 20000, 78399};
    (void)state;
    Dataset dataset = make_dataset(400, 8);
    Pairs smaller = {0};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        Pairs pairs = choose(&dataset, PAIRS_ALL, SIZES[i]);
        assert_well_formed(&dataset, pairs);
        assert_int_equal(pairs.genuine, 50 * 28);
        assert_int_equal(pairs.impostor, SIZES[i]);
        assert_int_equal(pairs.impostors_possible, 78400);
        assert_int_equal(in_common(smaller, pairs), smaller.count);
        smaller = pairs;
    }
}

/* Each image expects 100 impostor pairs, with a deviation of 8.6. */
static void a_sample_is_spread_over_all_images(void **state) {
    (void)state;
    Dataset dataset = make_dataset(400, 8);
    Pairs pairs = choose(&dataset, PAIRS_ALL, 20000);
    int uses[400] = {0};
    for (int64_t i = 0; i < pairs.count; i++) {
        uses[pairs.items[i].probe] += !is_genuine(&dataset, pairs.items[i]);
        uses[pairs.items[i].gallery] += !is_genuine(&dataset, pairs.items[i]);
    }
    for (int i = 0; i < COUNT_OF(uses); i++)
        assert_in_range(uses[i], 60, 140);
}

static void one_more_image_leaves_the_sample_in_place(void **state) {
    (void)state;
    Dataset before = make_dataset(400, 8), after = make_dataset(401, 8);
    Pairs pairs = choose(&before, PAIRS_ALL, 20000);
    assert_true(in_common(pairs, choose(&after, PAIRS_ALL, 20000)) > pairs.count - 150);
}

static void identical_images_still_give_the_size_asked(void **state) {
    (void)state;
    Dataset dataset = make_dataset(100, 4);
    const Hash contents[100] = {0};
    Pairs pairs = pairs_choose(&dataset, contents, PAIRS_ALL, 777, test_arena());
    assert_int_equal(pairs.impostor, 777);
    assert_well_formed(&dataset, pairs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_full_fvc_set_has_the_published_counts),
        TEST(both_protocols_agree_with_a_plain_double_loop),
        TEST(a_sample_has_the_size_asked_and_lies_within_a_larger_one),
        TEST(a_sample_is_spread_over_all_images),
        TEST(one_more_image_leaves_the_sample_in_place),
        TEST(identical_images_still_give_the_size_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
