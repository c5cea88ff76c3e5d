#include "eval/stats/select.h"

#include "enhance/enhancer.h"

#include <fnmatch.h>
#include <string.h>

typedef enum { BY_DATASET, BY_ENHANCER, BY_MATCHER, FIELD_COUNT } Field;

typedef struct {
    const Experiment *experiments;
    int count;
    Field field;
    bool *chosen;
} Choice;

static const char *name_at(const Choice *choice, int index) {
    const Experiment *experiment = &choice->experiments[index];
    const char *names[] = {experiment->dataset, experiment->enhancer, experiment->matcher};
    return names[choice->field];
}

static bool choose(const Choice *choice, const char *text, bool as_pattern) {
    bool any = false;
    for (int i = 0; i < choice->count; i++) {
        const char *name = name_at(choice, i);
        if ((as_pattern ? fnmatch(text, name, 0) : strcmp(text, name)) == 0)
            any = choice->chosen[i] = true;
    }
    return any;
}

static const char *stored_name(const EnhancerSpec *spec, Arena *arena) {
    return spec_shortest(&spec->enhancer->method, &spec->settings, arena);
}

const char *enhancer_stored_name(const char *text, Arena *arena) {
    EnhancerSpec spec;
    Error not_a_spec;
    return enhancer_parse(text, &spec, &not_a_spec) ? stored_name(&spec, arena) : text;
}

static bool choose_sweep(const Choice *choice, const char *text, Arena *arena) {
    EnhancerSpec *specs;
    int count;
    Error not_a_spec;
    if (choice->field != BY_ENHANCER ||
        !enhancer_parse_sweep(text, arena, &specs, &count, &not_a_spec))
        return false;
    bool any = false;
    for (int i = 0; i < count; i++)
        any |= choose(choice, stored_name(&specs[i], arena), false);
    return any;
}

static bool fail_unknown(const Choice *choice, const char *text, Error *error) {
    static const char *const kinds[] = {"dataset", "enhancer", "matcher"};
    error_set(error, true, "no results for the %s '%s'; there are:", kinds[choice->field], text);
    for (int i = 0; i < choice->count; i++) {
        int first = 0;
        while (strcmp(name_at(choice, first), name_at(choice, i)) != 0)
            first++;
        if (first == i)
            error_set(error, true, "%s%s %s", error->message, i ? "," : "", name_at(choice, i));
    }
    return false;
}

static bool apply(const Choice *choice, Filter filter, Arena *arena, Error *error) {
    memset(choice->chosen, filter.count == 0, (size_t)choice->count);
    for (int i = 0; i < filter.count; i++) {
        const char *text = filter.names[i];
        if (!choose(choice, text, false) && !choose_sweep(choice, text, arena) &&
            !choose(choice, text, true))
            return fail_unknown(choice, text, error);
    }
    return true;
}

static bool is_baseline(const Experiment *experiment, const Selection *selection) {
    return selection->baseline && strcmp(experiment->enhancer, selection->baseline) == 0;
}

/* The matcher under which the baseline is added; NULL if the filter lets one of its own through. */
static const char *baseline_matcher(const Selection *selection, const Experiment *experiments,
                                    int count, bool *const *chosen) {
    if (selection->baseline_matcher)
        return selection->baseline_matcher;
    const char *first = NULL;
    for (int i = 0; i < count; i++) {
        if (!chosen[BY_DATASET][i] || !is_baseline(&experiments[i], selection))
            continue;
        if (chosen[BY_MATCHER][i])
            return NULL;
        first = first ? first : experiments[i].matcher;
    }
    return first;
}

static void choose_baseline(const Selection *selection, const Experiment *experiments, int count,
                            bool *const *chosen) {
    const char *matcher = baseline_matcher(selection, experiments, count, chosen);
    for (int i = 0; i < count; i++)
        if (is_baseline(&experiments[i], selection) &&
            (matcher ? strcmp(experiments[i].matcher, matcher) == 0 : chosen[BY_MATCHER][i]))
            chosen[BY_ENHANCER][i] = chosen[BY_MATCHER][i] = true;
}

bool experiments_select(Db *db, const Selection *selection, Arena *arena, Experiment **experiments,
                        int *count, Error *error) {
    int total;
    if (!db_experiments(db, arena, experiments, &total, error))
        return false;
    if (total == 0)
        return FAIL(error, "%s: no finished results; make some with run or import", db_path(db));
    const Filter filters[] = {selection->datasets, selection->enhancers, selection->matchers};
    bool *chosen[FIELD_COUNT];
    for (Field field = 0; field < FIELD_COUNT; field++) {
        chosen[field] = NEW(arena, bool, total);
        if (!apply(&(Choice){*experiments, total, field, chosen[field]}, filters[field], arena,
                   error))
            return false;
    }
    choose_baseline(selection, *experiments, total, chosen);
    *count = 0;
    for (int i = 0; i < total; i++)
        if (chosen[BY_DATASET][i] && chosen[BY_ENHANCER][i] && chosen[BY_MATCHER][i])
            (*experiments)[(*count)++] = (*experiments)[i];
    return *count > 0 || MISUSE(error, "no result has that dataset, enhancer and matcher together");
}
