/* mrf against the paper's steps written out: one trace at a time, with independent draws. */
#include "core/random.h"
#include "enhance/mrf/binarise.h"
#include "enhance/mrf/tracer.h"
#include "tests/support/check.h"
#include "tests/support/whorl.h"

#include <stdlib.h>

typedef struct {
    int x, y;
} Pixel;

typedef struct {
    const Terrain *terrain;
    Tracing tracing;
    Random random;
    Plane visits;
    Box window;
    int lightest_passing;
} Literal;

static Pixel neighbour(Pixel p, int k) {
    return (Pixel){p.x + (int)lround(cos(k * M_PI / 4)), p.y + (int)lround(sin(k * M_PI / 4))};
}

static int shade_at(const Literal *literal, Pixel p) {
    return pixel_or_edge(literal->terrain->shade, p.x, p.y);
}

static bool in_window(const Literal *literal, Pixel p) {
    Box box = literal->window;
    return p.x >= box.x && p.x < box.x + box.width && p.y >= box.y && p.y < box.y + box.height &&
           image_row(literal->terrain->mask, p.y)[p.x];
}

static double gibbs(const Literal *literal, Pixel p) {
    return exp(-literal->tracing.beta * shade_at(literal, p) / SHADES_PER_DEVIATION);
}

static int draw(Literal *literal, const double *weights, int count) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];
    double left = total * random_unit(&literal->random);
    int chosen = 0;
    while (chosen + 1 < count && left >= weights[chosen])
        left -= weights[chosen++];
    return chosen;
}

/* The intersection of the two sets of section 3.1.2. */
static bool may_extend(const Literal *literal, Pixel p, int last, int next) {
    int k = image_row(literal->terrain->direction, p.y)[p.x];
    const int along_ridge[] = {k, k + 7, k + 1, k + 3, k + 4, k + 5};
    bool found = !literal->tracing.directed;
    for (int i = 0; i < COUNT_OF(along_ridge); i++)
        found |= along_ridge[i] % 8 == next;
    return found && (next == last || next == (last + 1) % 8 || next == (last + 7) % 8);
}

static void trace(Literal *literal, Pixel p, int last) {
    for (int step = 0; step < literal->tracing.window; step++) {
        double weights[8];
        for (int k = 0; k < 8; k++)
            weights[k] = may_extend(literal, p, last, k) ? gibbs(literal, neighbour(p, k)) : 0;
        last = draw(literal, weights, 8);
        p = neighbour(p, last);
        if (!in_window(literal, p) || shade_at(literal, p) > literal->lightest_passing)
            return;
        plane_row(literal->visits, p.y)[p.x]++;
    }
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void trace_window(Literal *literal) {
    Box box = literal->window;
    int area = box.width * box.height, shade_count = 0, start_count = 0;
    int *shades = NEW(test_arena(), int, area);
    Pixel *starts = NEW(test_arena(), Pixel, area);
    double *weights = NEW(test_arena(), double, area);
    for (int i = 0; i < area; i++) {
        Pixel p = {box.x + i % box.width, box.y + i / box.width};
        if (in_window(literal, p))
            shades[shade_count++] = shade_at(literal, p);
        if (in_window(literal, p) && shade_at(literal, p) < MEAN_SHADE) {
            weights[start_count] = gibbs(literal, p);
            starts[start_count++] = p;
        }
    }
    qsort(shades, (size_t)shade_count, sizeof *shades, ascending);
    for (int n = 0; n < start_count; n++) {
        literal->lightest_passing = shades[(int)ceil(literal->tracing.pass * shade_count) - 1];
        Pixel p = starts[draw(literal, weights, start_count)];
        int k = literal->tracing.directed ? image_row(literal->terrain->direction, p.y)[p.x]
                                          : random_below(&literal->random, 4);
        plane_row(literal->visits, p.y)[p.x]++;
        trace(literal, p, k);
        trace(literal, p, k + 4);
    }
}

static Plane literal_accumulate(const Terrain *terrain, Tracing tracing, Arena *arena) {
    Plane visits = plane_zeroed(terrain->shade.width, terrain->shade.height, arena);
    Literal literal = {terrain, tracing, {~tracing.seed}, .visits = visits};
    for (int y = 0; y < visits.height; y += tracing.window)
        for (int x = 0; x < visits.width; x += tracing.window) {
            literal.window = (Box){x, y, min_int(tracing.window, visits.width - x),
                                   min_int(tracing.window, visits.height - y)};
            trace_window(&literal);
        }
    return visits;
}

/* Near 1/2 a pixel for two Poisson counts of one mean. */
static double distance(Plane a, Plane b) {
    double sum = 0;
    for (int i = 0; i < plane_area(a); i++)
        sum += pow(sqrtf(a.values[i]) - sqrtf(b.values[i]), 2);
    return sum / plane_area(a);
}

static double total(Plane plane) {
    double sum = 0;
    for (int i = 0; i < plane_area(plane); i++)
        sum += plane.values[i];
    return sum;
}

static const Tracing USUAL = {.window = 64, .beta = 2, .pass = 0.667, .directed = true, .seed = 1};

static Terrain noisy_terrain(void) {
    Print print = whorl_print(90, 75, 40);
    return terrain_of(&print, 8, NULL, test_arena());
}

/* The fast tracer is as close to the literal one as that is to itself under another seed. */
static void visits_are_distributed_as_the_literal_tracers(void **state) {
    (void)state;
    Terrain terrain = noisy_terrain();
    Tracing cases[] = {USUAL, USUAL, {.window = 27, .beta = 0.5, .pass = 0.9, .directed = true}};
    cases[1].directed = false;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tracing tracing = cases[i];
        Plane fast = tracer_accumulate(&terrain, tracing, test_arena());
        Plane literal = literal_accumulate(&terrain, tracing, test_arena());
        tracing.seed++;
        double scatter = distance(literal, literal_accumulate(&terrain, tracing, test_arena()));
        assert_true(distance(fast, literal) < 1.15 * scatter);
        assert_near(total(fast) / total(literal), 1, 0.05);

        tracing.directed = !tracing.directed; /* shows that the test can fail */
        assert_true(distance(tracer_accumulate(&terrain, tracing, test_arena()), literal) >
                    1.5 * scatter);
    }
}

/* Starts that touch no other open pixel make traces of one pixel each. */
static void there_are_as_many_traces_as_starts(void **state) {
    (void)state;
    Terrain terrain = noisy_terrain();
    int starts = 0;
    for (int y = 0; y < terrain.mask.height; y++)
        for (int x = 0; x < terrain.mask.width; x++) {
            image_row(terrain.mask, y)[x] = x % 2 == 0 && y % 2 == 0;
            starts += image_row(terrain.mask, y)[x] && image_row(terrain.shade, y)[x] < MEAN_SHADE;
        }
    assert_near(total(tracer_accumulate(&terrain, USUAL, test_arena())), starts, 0);
}

static void directions_follow_the_ridges_into_the_core(void **state) {
    (void)state;
    Print print = whorl_print(100, 100, 0);
    Image direction = terrain_of(&print, 8, NULL, test_arena()).direction;
    for (int radius = 3; radius < 30; radius++)
        for (int k = 0; k < 8; k++) {
            Pixel unit = neighbour((Pixel){0, 0}, k);
            assert_int_equal(image_row(direction, 55 + radius * unit.y)[45 + radius * unit.x],
                             (k + 2) % 4);
        }
}

/* The centre of a 5 x 5 accumulator with a mean of 100, of which `visited` pixels are not zero. */
static int centre_of(float visits, int visited) {
    Plane plane = plane_zeroed(5, 5, test_arena());
    for (int i = 1; i < visited; i++)
        plane.values[(12 + i) % 25] = (2500 - visits) / (float)(visited - 1);
    plane.values[12] = visits;
    return visits_binarise(plane, 2, test_arena()).pixels[12];
}

static void the_coefficient_follows_the_visited_share(void **state) {
    (void)state;
    const int cases[][2] = {{8, 100}, {20, 50}, {25, 33}}; /* visited pixels, threshold */
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(centre_of((float)cases[i][1] + 1, cases[i][0]), RIDGE);
        assert_int_equal(centre_of((float)cases[i][1] - 1, cases[i][0]), VALLEY);
    }
}

static void the_seed_alone_decides_the_map(void **state) {
    (void)state;
    Print print = whorl_print(90, 75, 40);
    Stages stages = {0};
    Image first = map_of_spec("mrf", &print, NULL), other = map_of_spec("mrf:seed=2", &print, NULL);
    assert_memory_equal(first.pixels, map_of_spec("mrf", &print, &stages).pixels,
                        image_area(first));
    assert_memory_not_equal(first.pixels, other.pixels, image_area(first));
    assert_non_null(stages_find(&stages, "orientation"));
    assert_non_null(stages_find(&stages, "accumulator"));
    arena_free(&stages.arena);
}

static void every_level_gives_the_same_map(void **state) {
    (void)state;
    assert_same_at_each_level("mrf");
    assert_same_at_each_level("mrf:direction=off,beta=4,pass=1,window=128");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(visits_are_distributed_as_the_literal_tracers),
        TEST(there_are_as_many_traces_as_starts),
        TEST(directions_follow_the_ridges_into_the_core),
        TEST(the_coefficient_follows_the_visited_share),
        TEST(the_seed_alone_decides_the_map),
        TEST(every_level_gives_the_same_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
