/* What both matchers promise, and the parts of elastic against independent answers. */
#include "core/random.h"
#include "dataset/synth.h"
#include "eval/specimen.h"
#include "image/turn.h"
#include "match/compass.h"
#include "match/elastic/warp.h"
#include "match/rings.h"
#include "tests/support/check.h"

enum { FINGERS = 6 };

static Image print_of(int finger, int impression) {
    return synth_impression(synth_finger(11, finger, test_arena()), impression, test_arena()).grey;
}

static Template template_of(Image image) {
    EnhancerSpec spec;
    Error error;
    assert_ok(enhancer_parse(DEFAULT_ENHANCER, &spec, &error), &error);
    Specimen specimen = specimen_of(image, 1, NULL, test_arena());
    specimen_enhance(&specimen, &spec, NULL, test_arena());
    specimen_extract(&specimen, NULL, test_arena());
    assert_true(specimen.matchable);
    return specimen.template;
}

static float score_of(const Matcher *matcher, Template a, Template b, Pairing *pairing) {
    const Prepared *first = matcher->prepare(&a, test_arena());
    return matcher->compare(first, matcher->prepare(&b, test_arena()), test_arena(), pairing);
}

static void a_turned_and_shifted_print_beats_every_other_finger(void **state) {
    (void)state;
    Template fingers[FINGERS];
    for (int i = 0; i < FINGERS; i++)
        fingers[i] = template_of(print_of(i, 0));
    for (int i = 0; i < FINGERS; i++) {
        Image turned = image_turned(print_of(i, 0), 0.4f + (float)i, test_arena());
        Box shifted = {-13, 9, turned.width + 13, turned.height};
        Template probe = template_of(image_crop(turned, shifted, test_arena()));
        for (int m = 0; m < matcher_count(); m++) {
            float own = score_of(matcher_at(m), probe, fingers[i], NULL);
            for (int other = 0; other < FINGERS; other++)
                assert_true(other == i ||
                            own > 1.5f * score_of(matcher_at(m), probe, fingers[other], NULL));
        }
    }
}

static void scores_are_the_same_either_way_round_and_at_each_level(void **state) {
    (void)state;
    Template prints[FINGERS];
    for (int i = 0; i < FINGERS; i++)
        prints[i] = template_of(print_of(i / 2, i % 2));
    for (int m = 0; m < matcher_count(); m++)
        for (int k = 0; k < FINGERS * FINGERS; k++) {
            Pairing forth, back;
            cpu_limit(CPU_BASELINE);
            float score = score_of(matcher_at(m), prints[k / FINGERS], prints[k % FINGERS], &forth);
            for (CpuLevel level = CPU_BASELINE + 1; level <= CPU_BEST; level++) {
                cpu_limit(level);
                assert_near(
                    score_of(matcher_at(m), prints[k % FINGERS], prints[k / FINGERS], &back), score,
                    0);
                assert_true(score > 0);
                assert_int_equal(forth.count, back.count);
                assert_memory_equal(forth.first, back.second, sizeof(int) * (size_t)forth.count);
            }
        }
}

static void any_number_of_minutiae_is_safe(void **state) {
    (void)state;
    Template usual = template_of(print_of(0, 0)), odd = usual;
    Random random = {8};
    odd.minutiae = NEW(test_arena(), Minutia, 300);
    for (int i = 0; i < 300; i++)
        odd.minutiae[i] = (Minutia){random_between(&random, 100, 140),
                                    random_between(&random, 100, 140), 0.5f, 1, MINUTIA_ENDING};
    for (odd.count = 0; odd.count <= 300; odd.count = 2 * odd.count + 1)
        for (int m = 0; m < matcher_count(); m++) {
            assert_true(isfinite(score_of(matcher_at(m), odd, odd, NULL)));
            assert_true(score_of(matcher_at(m), odd, usual, NULL) >= 0);
            assert_near(score_of(matcher_at(m), (Template){0}, odd, NULL), 0, 0);
        }
}

/* The paper's mean of exp(-16 x), which two straight pieces follow to within 0.1. */
static double literal_likeness(const Landmarks *a, int i, const Landmarks *b, int j) {
    double sum = 0;
    int common = 0;
    for (int point = 0; point < 40; point++) {
        float around = 2 * PI * (float)point / 40;
        float in_a = a->direction[i] + around, in_b = b->direction[j] + around;
        Ridges p = field_at(&a->field, a->x[i] + 30 * cosf(in_a), a->y[i] + 30 * sinf(in_a));
        Ridges q = field_at(&b->field, b->x[j] + 30 * cosf(in_b), b->y[j] + 30 * sinf(in_b));
        double gap =
            remainder(p.orientation - a->direction[i] - q.orientation + b->direction[j], M_PI);
        common += p.on_print && q.on_print;
        sum += p.on_print && q.on_print ? exp(-16 * fabs(gap) / M_PI_2) : 0;
    }
    return sum / (common + 1);
}

static void descriptors_follow_the_papers_formula(void **state) {
    (void)state;
    static const RingLayout layout = {{{30, 40, false}}, 6, 20, 1};
    Template first = template_of(print_of(1, 0)), second = template_of(print_of(1, 1));
    Landmarks a = landmarks_new(&first, MOST_LANDMARKS, test_arena());
    Landmarks b = landmarks_new(&second, MOST_LANDMARKS, test_arena());
    Rings of_a = rings_new(&a, &layout, test_arena()), of_b = rings_new(&b, &layout, test_arena());
    const float *likeness = rings_compare(&of_a, &of_b, test_arena());
    for (int i = 0; i < a.count; i++)
        for (int j = 0; j < b.count; j++)
            assert_near(likeness[i * b.padded + j], literal_likeness(&a, i, &b, j), 0.1);
}

static Landmarks random_landmarks(Random *random, float spread_of_directions) {
    Minutia minutiae[MOST_LANDMARKS];
    float usual = random_between(random, -PI, PI);
    for (int i = 0; i < MOST_LANDMARKS; i++)
        minutiae[i] = (Minutia){
            random_between(random, 0, 200), random_between(random, 0, 200),
            wrap_angle(usual + spread_of_directions * random_between(random, -1, 1)), 1, 0};
    int count = 1 + random_below(random, MOST_LANDMARKS);
    return landmarks_new(&(Template){.count = count, .minutiae = minutiae}, count, test_arena());
}

/* Positive if a couple is within tolerance of a turn about the centre, and by how much. */
static double room_to_spare(const Landmarks *a, int i, const Landmarks *b, int j, double turn,
                            Tolerance tolerance) {
    double x = a->x[i] - 100, y = a->y[i] - 100;
    double miss = hypot(100 + x * cos(turn) - y * sin(turn) - b->x[j],
                        100 + x * sin(turn) + y * cos(turn) - b->y[j]);
    double askew = fabs(remainder(a->direction[i] + turn - b->direction[j], 2 * M_PI));
    return fmin((tolerance.distance + tolerance.stretch * hypot(x, y) - miss) / 100,
                tolerance.angle - askew);
}

static void the_compass_finds_what_trying_every_couple_finds(void **state) {
    (void)state;
    enum { ALL = MOST_LANDMARKS * MOST_LANDMARKS };
    Couple *couples = NEW(test_arena(), Couple, ALL + SPARE_COUPLES);
    Random random = {10};
    int total = 0;
    for (int trial = 0; trial < 300; trial++) {
        cpu_limit((CpuLevel)(trial % (CPU_BEST + 1)));
        float spread = trial % 2 ? PI : 0.5f, turn = random_between(&random, -7, 7);
        Landmarks a = random_landmarks(&random, PI), b = random_landmarks(&random, spread);
        Compass compass = compass_new(&b, test_arena());
        Tolerance tolerance = {20, 0.4f, random_between(&random, 0.05f, 1.5f)};
        Motion motion = motion_new((Place){100, 100}, (Place){100, 100}, turn);
        int count = couples_within(&a, &compass, motion, tolerance, couples, ALL);
        uint8_t times[MOST_LANDMARKS][MOST_LANDMARKS] = {0};
        for (int k = 0; k < count; k++)
            times[couples[k].first][couples[k].second]++;
        for (int i = 0; i < a.count; i++)
            for (int j = 0; j < b.count; j++) {
                double room = room_to_spare(&a, i, &b, j, turn, tolerance);
                assert_true(fabs(room) < 1e-3 || times[i][j] == (room > 0));
            }
        Couple *few = NEW(test_arena(), Couple, 5 + SPARE_COUPLES);
        assert_int_equal(couples_within(&a, &compass, motion, tolerance, few, 5),
                         min_int(count, 5));
        total += count;
    }
    assert_true(total > 10000);
}

/* A stretch of a fifth with a bend: a rigid pairing would miss the far minutiae by 30 px. */
static Place dragged(Place place) {
    return (Place){1.2f * place.x + 40, place.y + 0.0008f * place.x * place.x};
}

static void the_warp_follows_dragged_skin(void **state) {
    (void)state;
    enum { COUNT = 36 };
    Minutia before[COUNT], after[COUNT];
    Random random = {9};
    for (int i = 0; i < COUNT; i++) {
        int row = i / 6;
        Place from = {(float)(i % 6 * 50) - 125 + random_between(&random, -12, 12),
                      (float)(row * 50) + random_between(&random, -12, 12)};
        before[i] = (Minutia){from.x, from.y, random_between(&random, -3, 3), 1, MINUTIA_ENDING};
        after[i] = (Minutia){dragged(from).x, dragged(from).y, before[i].direction, 1, 0};
    }
    Landmarks a =
        landmarks_new(&(Template){.count = COUNT, .minutiae = before}, COUNT, test_arena());
    Landmarks b =
        landmarks_new(&(Template){.count = COUNT, .minutiae = after}, COUNT, test_arena());
    Compass compass = compass_new(&b, test_arena());
    Comparison c = {&a, &b, &compass, NEW_ZEROED(test_arena(), float, COUNT *b.padded)};
    const Skin skin = {.strain = 0.2f, .bulge = 20, .turn = 0.2f, .stretch = 0.4f, .odds = 9};
    Warp warp;
    warp_grow(&warp, c, (Seed[]){{{14, 3}, 2}, {{14, 14}, 0}}, 2, &skin, test_arena());
    assert_int_equal(warp.count, COUNT);
    for (int k = 0; k < warp.count; k++)
        assert_int_equal(warp.couples[k].first, warp.couples[k].second);
    Places between = places_new(SPAN, test_arena());
    for (int i = 0; i < SPAN; i++) {
        between.x[i] = (float)(12 * i - 90);
        between.y[i] = (float)(12 * i + 30);
    }
    Places landed = warp_forward(&warp, between, test_arena());
    for (int i = 0; i < SPAN; i++)
        assert_near(gap_squared((Place){landed.x[i], landed.y[i]},
                                dragged((Place){between.x[i], between.y[i]})),
                    0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_turned_and_shifted_print_beats_every_other_finger),
        TEST(scores_are_the_same_either_way_round_and_at_each_level),
        TEST(any_number_of_minutiae_is_safe),
        TEST(descriptors_follow_the_papers_formula),
        TEST(the_compass_finds_what_trying_every_couple_finds),
        TEST(the_warp_follows_dragged_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
