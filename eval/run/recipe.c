#include "eval/run/recipe.h"

#include "eval/run/output.h"
#include "eval/run/stale.h"
#include "minutiae/extract.h"

#include <string.h>

Hash recipe_template_key(const Recipe *recipe, Hash content, double scale, Hash output) {
    return hash_number(hash_real(hash_number(recipe->key, content), scale), output);
}

/* The built-in enhancer that a SPEC starts with, or NULL. */
static const Enhancer *built_in_named(const char *spec) {
    char name[64];
    EnhancerSpec found;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(spec, ":"), spec);
    return enhancer_parse(name, &found, &(Error){0}) ? found.enhancer : NULL;
}

/* Grey outputs go through `threshold`, so a change to that changes users' methods too. */
static int users_version(void) {
    return OUTPUT_VERSION + built_in_named("threshold")->method.version - 1;
}

static bool describe_built_in(Recipe *recipe, Arena *arena) {
    const EnhancerSpec *spec = &recipe->contender.spec;
    const Method *method = &spec->enhancer->method;
    recipe->name = spec_shortest(method, &spec->settings, arena);
    recipe->resolved = spec_resolved(method, &spec->settings, arena);
    recipe->version = method->version;
    recipe->key = hash_text(0, recipe->resolved);
    return true;
}

static bool describe_users(Recipe *recipe, const RunRequest *request, Arena *arena, Error *error) {
    recipe->name = recipe->contender.name;
    recipe->resolved = recipe->contender.source;
    recipe->version = users_version();
    recipe->key = hash_text(recipe->contender.origin, recipe->name);
    if (built_in_named(recipe->name))
        return MISUSE(error, "'%s' names a built-in method; give yours another name, such as my-%s",
                      recipe->name, recipe->name);
    if (recipe->contender.origin == ORIGIN_FOLDER)
        return true;
    if (!user_command_parse(recipe->resolved, arena, &recipe->command, error))
        return FAIL_IN(error, recipe->name);
    recipe->command.seconds =
        request->command_seconds ? request->command_seconds : DEFAULT_COMMAND_SECONDS;
    recipe->command.stop = request->observer.stop;
    recipe->key = hash_number(recipe->key, recipe->command.key);
    return true;
}

bool recipes_of(const RunRequest *request, Arena *arena, Recipe **recipes, int *count,
                Error *error) {
    *recipes = NEW(arena, Recipe, request->contender_count);
    *count = 0;
    for (int i = 0; i < request->contender_count; i++) {
        Recipe recipe = {.contender = request->contenders[i]};
        if (!(recipe.contender.origin == ORIGIN_BUILT_IN
                  ? describe_built_in(&recipe, arena)
                  : describe_users(&recipe, request, arena, error)))
            return false;
        recipe.key = hash_number(recipe.key, (uint64_t)recipe.version);
        recipe.key = hash_number(hash_number(recipe.key, PRINT_VERSION), EXTRACTOR_VERSION);
        int same = 0;
        while (same < *count && strcmp((*recipes)[same].name, recipe.name) != 0)
            same++;
        if (same == *count)
            (*recipes)[(*count)++] = recipe;
        else if (strcmp((*recipes)[same].resolved, recipe.resolved) != 0)
            return MISUSE(error, "two methods are named '%s'", recipe.name);
    }
    return true;
}

bool experiment_is_stale(const Experiment *experiment) {
    if (experiment->origin == ORIGIN_IMPORTED)
        return false;
    const Matcher *matcher;
    const Enhancer *enhancer = built_in_named(experiment->enhancer);
    int version = experiment->origin != ORIGIN_BUILT_IN ? users_version()
                  : enhancer                            ? enhancer->method.version
                                                        : 0;
    return experiment->enhancer_version != version || experiment->print_version != PRINT_VERSION ||
           experiment->extractor_version != EXTRACTOR_VERSION ||
           !matcher_find(experiment->matcher, &matcher, &(Error){0}) ||
           experiment->matcher_version != matcher->method.version;
}
