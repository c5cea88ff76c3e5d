#include "tests/fuzz/fuzz.h"

#include "enhance/enhancer.h"

void fuzz_seeds(Arena *arena) {
    for (int i = 0; i < enhancer_count(); i++) {
        EnhancerSpec spec;
        Error error;
        const Method *method = &enhancer_at(i)->method;
        if (enhancer_parse(method->name, &spec, &error))
            add_text_seed(spec_resolved(method, &spec.settings, arena));
    }
    add_text_seed("facet:L=3+5,rho=0..4:0.5");
    add_text_seed("facet:L=2..5");
}

/* A SPEC that is stored must read back as the settings that it was made from. */
static void check_round_trip(const EnhancerSpec *spec, Arena *arena) {
    EnhancerSpec again;
    Error error;
    const Method *method = &spec->enhancer->method;
    bool ok = enhancer_parse(spec_shortest(method, &spec->settings, arena), &again, &error);
    assert(ok && again.enhancer == spec->enhancer);
    for (int i = 0; i < param_count(method); i++)
        assert(again.settings.values[i] == spec->settings.values[i]);
}

void fuzz_one(Bytes input, Arena *arena) {
    EnhancerSpec spec, *specs;
    Error error;
    int count;
    if (enhancer_parse(input_text(input, arena), &spec, &error))
        check_round_trip(&spec, arena);
    if (enhancer_parse_sweep(input_text(input, arena), arena, &specs, &count, &error))
        check_round_trip(&specs[count - 1], arena);
}
