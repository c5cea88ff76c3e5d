#include "match/matcher.h"

#include "core/numeric.h"

#include <string.h>

extern const Matcher elastic_matcher, tico_matcher;

static const Matcher *const MATCHERS[] = {&elastic_matcher, &tico_matcher};

int matcher_count(void) {
    return COUNT_OF(MATCHERS);
}

const Matcher *matcher_at(int index) {
    return MATCHERS[index];
}

bool matcher_find(const char *name, const Matcher **matcher, Error *error) {
    for (int i = 0; i < matcher_count(); i++)
        if (strcmp(name, MATCHERS[i]->method.name) == 0) {
            *matcher = MATCHERS[i];
            return true;
        }
    error_set(error, true, "unknown matcher '%s'; the matchers are", name);
    for (int i = 0; i < matcher_count(); i++)
        error_set(error, true, "%s%s %s", error->message, i ? "," : "", MATCHERS[i]->method.name);
    return false;
}
