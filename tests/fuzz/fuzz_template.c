#include "tests/fuzz/fuzz.h"

#include "core/random.h"
#include "match/matcher.h"

static Template random_template(int count, Arena *arena) {
    Random random = {1};
    RidgeField field = {8, 16, count, count, NEW(arena, FieldCell, count * count)};
    Template template = {count, NEW(arena, Minutia, count), field};
    for (int i = 0; i < count * count; i++)
        field.cells[i] = (FieldCell){(uint8_t)i, (uint8_t)random_bits(&random), 110, 200};
    for (int i = 0; i < count; i++)
        template.minutiae[i] =
            (Minutia){random_between(&random, 8, 100), random_between(&random, 16, 100),
                      random_between(&random, -PI, PI), 0.9f, (MinutiaKind)(i % 2)};
    return template;
}

void fuzz_seeds(Arena *arena) {
    for (int count = 0; count <= 12; count += 3) {
        Template template = random_template(count, arena);
        add_seed(template_pack(&template, arena));
    }
}

/* What unpacks must pack to the same bytes, and be safe for every matcher. */
void fuzz_one(Bytes input, Arena *arena) {
    Template template, usual = random_template(12, arena);
    Error error;
    if (!template_unpack(input, arena, &template, &error))
        return;
    Bytes again = template_pack(&template, arena);
    assert(again.size == input.size && memcmp(again.data, input.data, input.size) == 0);
    for (int i = 0; i < matcher_count(); i++) {
        const Matcher *matcher = matcher_at(i);
        const Prepared *prepared = matcher->prepare(&template, arena);
        float own = matcher->compare(prepared, prepared, arena, NULL);
        float other = matcher->compare(prepared, matcher->prepare(&usual, arena), arena, NULL);
        assert(own >= 0 && other >= 0);
    }
}
