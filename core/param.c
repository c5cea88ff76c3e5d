#include "core/param.h"

#include "core/escape.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SET_SIZE = 31 };

int param_count(const Method *method) {
    int count = 0;
    while (count < MOST_PARAMS && method->params[count].name)
        count++;
    return count;
}

/* Fifteen digits survive a double, so a value and its text name each other. */
static const char *number_text(double number, Arena *arena) {
    return arena_printf(arena, "%.15g", number + 0.0);
}

const char *param_value_text(const Param *param, double value, Arena *arena) {
    if (param->kind == PARAM_SWITCH)
        return value != 0 ? "on" : "off";
    if (param->kind != PARAM_SET)
        return number_text(value, arena);
    const char *text = "";
    for (int member = 0; member < SET_SIZE; member++)
        if ((int)value >> member & 1)
            text = arena_printf(arena, "%s%s%d", text, *text ? "+" : "", member);
    return text;
}

const char *param_range(const Param *param, Arena *arena) {
    if (param->kind == PARAM_SWITCH)
        return "on or off";
    return arena_printf(arena, "%s%g to %g%s", param->kind == PARAM_WHOLE ? "whole, " : "",
                        param->low, param->high, param->kind == PARAM_SET ? ", joined by +" : "");
}

static bool read_decimal(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && !text[strspn(text, "0123456789.eE+-")] && isfinite(*number);
}

/* One number that the parameter allows; for a set, one member. */
static bool read_number(const Param *param, const char *text, Arena *arena, double *number) {
    if (!read_decimal(text, number))
        return false;
    *number = strtod(number_text(*number, arena), NULL);
    return *number >= param->low && *number <= param->high &&
           (param->kind == PARAM_REAL || *number == floor(*number));
}

static bool read_set(const Param *param, const char *text, Arena *arena, double *value) {
    int members = 0;
    for (char *rest = arena_printf(arena, "%s", text); rest;) {
        double member;
        if (!read_number(param, strsep(&rest, "+"), arena, &member))
            return false;
        members |= 1 << (int)member;
    }
    *value = members;
    return true;
}

static bool read_switch(const char *text, double *value) {
    bool on = strcmp(text, "on") == 0;
    *value = on;
    return on || strcmp(text, "off") == 0;
}

static bool read_value(const Param *param, const char *text, Arena *arena, double *value,
                       Error *error) {
    bool ok = param->kind == PARAM_SWITCH ? read_switch(text, value)
              : param->kind == PARAM_SET  ? read_set(param, text, arena, value)
                                          : read_number(param, text, arena, value);
    return ok || MISUSE(error, "%s cannot be '%s' (valid: %s)", param->name, text,
                        param_range(param, arena));
}

static Settings defaults(const Method *method, Arena *arena) {
    Settings settings = {0};
    Error unused;
    for (int i = 0; i < param_count(method); i++)
        read_value(&method->params[i], method->params[i].initial, arena, &settings.values[i],
                   &unused);
    return settings;
}

/* The values that one `key=value` gives its parameter. */
typedef struct {
    double *items;
    int count;
} Values;

/* Cuts `text` at the first `separator`, and gives what followed it or NULL. */
static char *cut(char *text, const char *separator) {
    char *at = strstr(text, separator);
    if (!at)
        return NULL;
    *at = 0;
    return at + strlen(separator);
}

static bool read_range(const Param *param, const char *from_text, char *to_text, Arena *arena,
                       Values *values, Error *error) {
    const double slack = 1e-9; /* steps: lets 0..0.3:0.1 reach its end */
    const char *step_text = cut(to_text, ":");
    double from, to, step = 1;
    if (!read_decimal(from_text, &from) || !read_decimal(to_text, &to) || to < from ||
        (step_text && !read_decimal(step_text, &step)) || step <= 0)
        return MISUSE(error, "%s: a range is FROM..TO or FROM..TO:STEP in rising numbers",
                      param->name);
    double steps = floor((to - from) / step + slack);
    if (steps >= MOST_SWEPT)
        return MISUSE(error, "a sweep may have at most %d settings", MOST_SWEPT);
    for (int i = 0; i <= (int)steps; i++) {
        double number = fabs(from + i * step) < slack * step ? 0 : from + i * step;
        if (!read_value(param, arena_printf(arena, "%.12g", number), arena,
                        APPEND(arena, values->items, values->count), error))
            return false;
    }
    return true;
}

static bool find_param(const Method *method, const char *name, Arena *arena, int *index,
                       Error *error) {
    const char *valid = "";
    for (*index = 0; *index < param_count(method); ++*index) {
        if (strcmp(method->params[*index].name, name) == 0)
            return true;
        valid = text_listed(valid, method->params[*index].name, arena);
    }
    return MISUSE(error, "no parameter '%s' (valid: %s)", name, *valid ? valid : "none");
}

typedef struct {
    bool ranges_allowed, given[MOST_PARAMS];
    Settings *settings;
    int count;
} Sweep;

/* Repeats each setting so far for each of a parameter's values. */
static bool sweep_multiply(Sweep *sweep, int index, Values values, Arena *arena, Error *error) {
    int count = sweep->count * values.count;
    if (count > MOST_SWEPT)
        return MISUSE(error, "a sweep may have at most %d settings", MOST_SWEPT);
    Settings *settings = NEW(arena, Settings, count);
    for (int i = 0; i < count; i++) {
        settings[i] = sweep->settings[i / values.count];
        settings[i].values[index] = values.items[i % values.count];
    }
    sweep->settings = settings;
    sweep->count = count;
    return true;
}

static bool read_assignment(const Method *method, char *key, Arena *arena, Sweep *sweep,
                            Error *error) {
    char *value = cut(key, "=");
    int index;
    if (!find_param(method, key, arena, &index, error))
        return false;
    const Param *param = &method->params[index];
    if (!value)
        return MISUSE(error, "%s needs a value, as in %s=%s", key, key, param->initial);
    if (sweep->given[index])
        return MISUSE(error, "%s is given twice", key);
    sweep->given[index] = true;

    char *to = cut(value, "..");
    if (to && !sweep->ranges_allowed)
        return MISUSE(error, "%s takes one value here, not a range", key);
    Values values = {0};
    bool ok =
        to ? read_range(param, value, to, arena, &values, error)
           : read_value(param, value, arena, APPEND(arena, values.items, values.count), error);
    return ok && sweep_multiply(sweep, index, values, arena, error);
}

static bool read_sweep(const Method *method, const char *text, Arena *arena, Sweep *sweep,
                       Error *error) {
    sweep->settings = NEW(arena, Settings, 1);
    sweep->settings[0] = defaults(method, arena);
    sweep->count = 1;
    for (char *rest = *text ? arena_printf(arena, "%s", text) : NULL; rest;)
        if (!read_assignment(method, strsep(&rest, ","), arena, sweep, error))
            return FAIL_IN(error, method->name);
    return true;
}

bool settings_parse_sweep(const Method *method, const char *text, Arena *arena, Settings **settings,
                          int *count, Error *error) {
    Sweep sweep = {.ranges_allowed = true};
    bool ok = read_sweep(method, text, arena, &sweep, error);
    *settings = sweep.settings;
    *count = sweep.count;
    return ok;
}

bool settings_parse(const Method *method, const char *text, Settings *settings, Error *error) {
    Arena arena = {0};
    Sweep sweep = {0};
    bool ok = read_sweep(method, text, &arena, &sweep, error);
    *settings = sweep.settings[0];
    arena_free(&arena);
    return ok;
}

/* Names the parameters that differ from `implied`, or all if that is NULL. */
static const char *spec_text(const Method *method, const Settings *settings,
                             const Settings *implied, Arena *arena) {
    const char *text = method->name;
    char separator = ':';
    for (int i = 0; i < param_count(method); i++) {
        if (implied && implied->values[i] == settings->values[i])
            continue;
        text = arena_printf(arena, "%s%c%s=%s", text, separator, method->params[i].name,
                            param_value_text(&method->params[i], settings->values[i], arena));
        separator = ',';
    }
    return text;
}

const char *spec_shortest(const Method *method, const Settings *settings, Arena *arena) {
    Settings implied = defaults(method, arena);
    return spec_text(method, settings, &implied, arena);
}

const char *spec_resolved(const Method *method, const Settings *settings, Arena *arena) {
    return spec_text(method, settings, NULL, arena);
}
