/* facet against a least-squares fit, and against the paper's equations written out in the paper's
 * own frame, whose y axis points up. */
#include "enhance/facet/criterion.h"
#include "enhance/facet/derivative.h"
#include "tests/support/check.h"
#include "tests/support/whorl.h"

#include <string.h>

enum { TERMS = 4, ORDERS = 3 };

/* The derivative at 0 of the cubic that best fits a unit impulse at `at`, by Gauss-Jordan. */
static double fitted_derivative(int order, int L, int at) {
    double system[TERMS][TERMS + 1] = {0};
    for (int row = 0; row < TERMS; row++) {
        for (int column = 0; column < TERMS; column++)
            for (int x = -L; x <= L; x++)
                system[row][column] += pow(x, row + column);
        system[row][TERMS] = pow(at, row);
    }
    for (int pivot = 0; pivot < TERMS; pivot++)
        for (int row = 0; row < TERMS; row++) {
            double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
            for (int column = 0; column <= TERMS; column++)
                system[row][column] -= factor * system[pivot][column];
        }
    return (order == 2 ? 2 : 1) * system[order][TERMS] / system[order][order];
}

static void filters_are_those_of_a_least_squares_cubic(void **state) {
    (void)state;
    for (int L = FACET_LEAST_L; L <= FACET_MOST_L; L++)
        for (int order = 0; order < ORDERS; order++)
            for (int l = -L; l <= L; l++)
                assert_near(facet_tap(order, L, l), fitted_derivative(order, L, -l), 1e-12);
}

/* The pixel `right` and `up` from (x, y). */
static double g(Image grey, int x, int y, int right, int up) {
    return pixel_or_edge(grey, x + right, y - up);
}

static double equation_4(Image grey, int x, int y, int p, int q, int L) {
    double sum = 0;
    for (int c = -L; c <= L; c++)
        for (int r = -L; r <= L; r++)
            sum += facet_tap(p, L, c) * g(grey, x, y, -c, -r) * facet_tap(q, L, r);
    return sum;
}

static double equation_1(Image grey, int x, int y, double theta, int L) {
    return equation_4(grey, x, y, 2, 0, L) * pow(sin(theta), 2) +
           equation_4(grey, x, y, 0, 2, L) * pow(cos(theta), 2) -
           equation_4(grey, x, y, 1, 1, L) * sin(2 * theta);
}

static double equation_a1(Image grey, Box block) {
    double numerator = 0, denominator = 0;
    for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++) {
            double gx = 0, gy = 0;
            for (int i = -1; i <= 1; i++) {
                gx += (i ? 1 : 2) * (g(grey, x, y, 1, i) - g(grey, x, y, -1, i));
                gy += (i ? 1 : 2) * (g(grey, x, y, i, 1) - g(grey, x, y, i, -1));
            }
            numerator += 2 * gx * gy;
            denominator += gx * gx - gy * gy;
        }
    return atan2(numerator, denominator) / 2 + M_PI / 2;
}

static double class_term(Image grey, Image binary, int class) {
    double count = 0, sum = 0, variance = 0;
    for (size_t i = 0; i < image_area(grey); i++) {
        count += binary.pixels[i] == class;
        sum += binary.pixels[i] == class ? grey.pixels[i] : 0;
    }
    for (size_t i = 0; i < image_area(grey); i++)
        if (binary.pixels[i] == class)
            variance += pow(grey.pixels[i] - sum / count, 2) / count;
    return count ? log(count) + (count - 3) / 2 * log(fmax(variance, 1.0 / 12)) : 0;
}

static double equation_17(Image grey, Image binary, double theta, double rho) {
    double potential = 0;
    for (int y = 0; y < binary.height; y++)
        for (int x = 0; x < binary.width; x++) {
            potential += g(binary, x, y, 0, 0) != g(binary, x, y, 1, 0) ? pow(cos(theta), 2) : 0;
            potential += g(binary, x, y, 0, 0) != g(binary, x, y, 0, 1) ? pow(sin(theta), 2) : 0;
        }
    return class_term(grey, binary, RIDGE) + class_term(grey, binary, VALLEY) + rho * potential;
}

typedef struct {
    const char *spec;
    int sizes[TERMS + 1], block;
    double rho;
} Case;

static Image literal_block(Image grey, Box block, Case given) {
    double theta = equation_a1(grey, block), lowest = INFINITY;
    Image best = {0};
    for (const int *L = given.sizes; *L; L++) {
        Image binary = image_new(block.width, block.height, test_arena());
        for (int y = 0; y < block.height; y++)
            for (int x = 0; x < block.width; x++)
                image_row(binary, y)[x] =
                    equation_1(grey, block.x + x, block.y + y, theta, *L) > 0 ? RIDGE : VALLEY;
        double cost = equation_17(image_crop(grey, block, test_arena()), binary, theta, given.rho);
        best = cost < lowest ? binary : best;
        lowest = fmin(cost, lowest);
    }
    return best;
}

static void assert_literal(const Print *print, Case given) {
    Image grey = print->grey, map = image_new(grey.width, grey.height, test_arena());
    for (int y = 0; y < grey.height; y += given.block)
        for (int x = 0; x < grey.width; x += given.block) {
            Box block = {x, y, min_int(given.block, grey.width - x),
                         min_int(given.block, grey.height - y)};
            image_paste(map, literal_block(grey, block, given), x, y);
        }
    ridge_map_mask(map, print);
    assert_memory_equal(map_of_spec(given.spec, print, NULL).pixels, map.pixels, image_area(map));
}

static const Case CASES[] = {
    {"facet", {2, 3, 4, 5}, 16, 2},
    {"facet:L=3", {3}, 16, 2},
    {"facet:rho=0", {2, 3, 4, 5}, 16, 0},
    {"facet:L=2+6+10,W=11,rho=0.5", {2, 6, 10}, 11, 0.5},
    {"facet:L=3+5,W=40,rho=9", {3, 5}, 40, 9},
};

static void the_map_is_that_of_the_equations(void **state) {
    (void)state;
    Print print = whorl_print(101, 83, 30);
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_literal(&print, CASES[i]);
}

static void skipping_the_background_changes_nothing_under_the_mask(void **state) {
    (void)state;
    Print print = whorl_print(121, 103, 30);
    print.bounds = (Box){48, 32, 48, 48};
    memset(print.mask.pixels, 0, image_area(print.mask));
    image_paste(print.mask, image_filled(48, 20, 255, test_arena()), 48, 32);
    image_paste(print.mask, image_filled(9, 28, 255, test_arena()), 70, 52);
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_literal(&print, CASES[i]);
}

static void empty_and_uniform_classes_have_a_finite_criterion(void **state) {
    (void)state;
    Image grey = {2, 2, (uint8_t[]){10, 10, 30, 30}};
    Image none = {2, 2, (uint8_t[]){VALLEY, VALLEY, VALLEY, VALLEY}};
    Image exact = {2, 2, (uint8_t[]){RIDGE, RIDGE, VALLEY, VALLEY}};
    GreyBlock block = facet_block(grey, image_box(grey), test_arena());
    assert_near(facet_criterion(&block, none, 0, 0.25, 2), log(4) + log(100) / 2, 1e-12);
    assert_near(facet_criterion(&block, exact, 0, 0.25, 2), log(4) + log(12) + 2 * 2 * 0.75, 1e-12);
}

static void flat_grey_has_no_ridges(void **state) {
    (void)state;
    Print print = whorl_print(40, 40, 0);
    print.grey = image_filled(40, 40, 251, test_arena());
    for (int L = FACET_LEAST_L; L <= FACET_MOST_L; L++) {
        Image map = map_of_spec(arena_printf(test_arena(), "facet:L=%d", L), &print, NULL);
        assert_null(memchr(map.pixels, RIDGE, image_area(map)));
    }
}

static void stages_show_the_candidate_that_each_block_took(void **state) {
    (void)state;
    Print print = whorl_print(160, 160, 10);
    Stages stages = {0};
    Image map = map_of_spec("facet:L=2+5", &print, &stages);
    Image small = map_of_spec("facet:L=2", &print, NULL);
    Image large = map_of_spec("facet:L=5", &print, NULL);
    const uint8_t *chosen = stages_find(&stages, "chosen-L")->pixels;
    assert_non_null(stages_find(&stages, "orientation"));
    assert_memory_equal(stages_find(&stages, "candidate-L5")->pixels, large.pixels,
                        image_area(map));
    for (size_t i = 0; i < image_area(map); i++)
        assert_int_equal(map.pixels[i], (chosen[i] ? large : small).pixels[i]);
    assert_int_equal(chosen[88 * 160 + 72], 0); /* the centre, where ridges are closest */
    assert_int_not_equal(chosen[0], 0);
    arena_free(&stages.arena);
}

static void every_level_gives_the_same_map(void **state) {
    (void)state;
    assert_same_at_each_level("facet");
    assert_same_at_each_level("facet:L=2+7,W=13");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(filters_are_those_of_a_least_squares_cubic),
        TEST(the_map_is_that_of_the_equations),
        TEST(skipping_the_background_changes_nothing_under_the_mask),
        TEST(empty_and_uniform_classes_have_a_finite_criterion),
        TEST(flat_grey_has_no_ridges),
        TEST(stages_show_the_candidate_that_each_block_took),
        TEST(every_level_gives_the_same_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
