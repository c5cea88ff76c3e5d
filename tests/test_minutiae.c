/* The extractor, on drawn patterns whose minutiae are known. */
#include "core/random.h"
#include "minutiae/bitmap.h"
#include "minutiae/extract.h"
#include "tests/support/check.h"

enum { SIDE = 160 };
static const float FREQUENCY = 2 * PI / 10;

/* Straight ridges along `angle`. With a twist of 1 or -1, one more ridge starts at the centre. */
static float phase_at(float x, float y, float angle, float twist, float shift) {
    float u = x - SIDE / 2.0f, v = y - SIDE / 2.0f;
    float along = u * cosf(angle) + v * sinf(angle), across = v * cosf(angle) - u * sinf(angle);
    return FREQUENCY * across + twist * atan2f(across, along) + shift;
}

static Image drawn(float angle, float twist, float shift) {
    Image map = image_new(SIDE, SIDE, test_arena());
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            image_row(map, y)[x] =
                cosf(phase_at((float)x, (float)y, angle, twist, shift)) < 0 ? RIDGE : VALLEY;
    return map;
}

static Template extracted(Image map) {
    Print print = {map, image_filled(SIDE, SIDE, 255, test_arena()),
                   image_filled(SIDE / PRINT_CELL, SIDE / PRINT_CELL, 255, test_arena()),
                   image_box(map)};
    Template template;
    template_extract(map, &print, NULL, test_arena(), &template);
    return template;
}

/* The extra line lies on the side where the twist adds to the frequency. It is a ridge (an ending)
 * or a valley (a bifurcation) by the phase along it, and the minutia points that way. */
static void one_twist_gives_one_minutia_of_its_kind_and_direction(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 17)
        for (MinutiaKind kind = MINUTIA_ENDING; kind <= MINUTIA_BIFURCATION; kind++) {
            float angle = (float)degrees * PI / 180;
            Template template = extracted(drawn(angle, 1, kind == MINUTIA_ENDING ? PI : 0));
            assert_int_equal(template.count, 1);
            Minutia found = template.minutiae[0];
            assert_int_equal(found.kind, kind);
            assert_near(hypot(found.x - SIDE / 2.0, found.y - SIDE / 2.0), 0, 4);
            assert_near(remainder(found.direction - angle, 2 * M_PI), 0, 0.2);
            assert_true(found.quality > 0.7f);
        }
}

static void paint(Image map, Box box, uint8_t colour) {
    image_paste(map, image_filled(box.width, box.height, colour, test_arena()), box.x, box.y);
}

/* Here ridges fill rows 3 to 7 of every ten. */
static void spurs_bridges_holes_breaks_and_specks_give_none(void **state) {
    (void)state;
    Image map = drawn(0, 0, 0);
    assert_int_equal(extracted(map).count, 0);
    paint(map, (Box){30, 38, 3, 3}, RIDGE);
    paint(map, (Box){100, 38, 3, 5}, RIDGE);
    paint(map, (Box){30, 82, 9, 7}, RIDGE);
    paint(map, (Box){33, 84, 3, 3}, VALLEY);
    paint(map, (Box){100, 83, 4, 5}, VALLEY);
    paint(map, (Box){60, 119, 2, 2}, RIDGE);
    assert_int_equal(extracted(map).count, 0);
}

static void field_has_the_drawn_orientation_frequency_and_phase(void **state) {
    (void)state;
    for (int degrees = 5; degrees < 180; degrees += 24) {
        float angle = (float)degrees * PI / 180;
        RidgeField field = extracted(drawn(angle, 0, 1)).field;
        for (int k = 6; k < 14; k++) {
            float centre = (float)k * FIELD_CELL + 3.5f;
            Ridges ridges = field_at(&field, centre + 2, centre - 3);
            assert_near(remainder(ridges.orientation - angle, M_PI), 0, 0.04);
            assert_near(ridges.frequency, FREQUENCY, 0.03);
            double phase = field.cells[k * field.columns + k].phase * M_PI / 128;
            assert_near(remainder(phase - phase_at(centre, centre, angle, 0, 1), 2 * M_PI), 0, 0.4);
        }
        assert_false(field_at(&field, -20, 50).on_print);
    }
}

static int crossings_around(Bitmap bitmap, int x, int y) {
    static const int dx[] = {1, 1, 0, -1, -1, -1, 0, 1, 1}, dy[] = {0, 1, 1, 1, 0, -1, -1, -1, 0};
    int changes = 0;
    for (int k = 0; k < 8; k++)
        changes += bitmap_get(bitmap, x + dx[k], y + dy[k]) !=
                   bitmap_get(bitmap, x + dx[k + 1], y + dy[k + 1]);
    return changes / 2;
}

static void word_operations_equal_their_definitions(void **state) {
    (void)state;
    Random random = {2};
    for (int width = 8; width <= 136; width += 8) {
        cpu_limit((CpuLevel)(width / 8 % (CPU_BEST + 1)));
        Image map = image_new(width, 9, test_arena());
        for (size_t i = 0; i < image_area(map); i++)
            map.pixels[i] = random_below(&random, 2) ? RIDGE : VALLEY;
        Bitmap bits =
            bitmap_from_map(map, image_filled(width, 9, 255, test_arena()), RIDGE, test_arena());
        Bitmap smoothed = bitmap_smoothed(bits, test_arena());
        Bitmap nodes = bitmap_nodes(bits, test_arena());
        for (int i = 0; i < width * 9; i++) {
            int x = i % width, y = i / width, votes = 0, crossings = crossings_around(bits, x, y);
            for (int k = 0; k < 9; k++)
                votes += bitmap_get(bits, x + k % 3 - 1, y + k / 3 - 1);
            assert_int_equal(bitmap_get(bits, x, y), map.pixels[i] == RIDGE);
            assert_int_equal(bitmap_get(smoothed, x, y), votes >= 5);
            assert_int_equal(bitmap_get(nodes, x, y),
                             map.pixels[i] == RIDGE && crossings != 2 && crossings != 0);
        }
    }
    cpu_limit(CPU_BEST);
}

static void packing_loses_nothing_and_damage_is_noticed(void **state) {
    (void)state;
    Template template = extracted(drawn(1, 1, 0)), again;
    Bytes packed = template_pack(&template, test_arena());
    Error error;
    assert_ok(template_unpack(packed, test_arena(), &again, &error), &error);
    assert_int_equal(again.count, 1);
    assert_near(again.minutiae[0].direction, template.minutiae[0].direction, 0);
    assert_memory_equal(again.field.cells, template.field.cells, sizeof(FieldCell) * 20 * 20);
    packed.size--;
    assert_false(template_unpack(packed, test_arena(), &again, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(one_twist_gives_one_minutia_of_its_kind_and_direction),
        TEST(spurs_bridges_holes_breaks_and_specks_give_none),
        TEST(field_has_the_drawn_orientation_frequency_and_phase),
        TEST(word_operations_equal_their_definitions),
        TEST(packing_loses_nothing_and_damage_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
