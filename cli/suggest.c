#include "cli/suggest.h"

#include "core/escape.h"
#include "core/numeric.h"

#include <ctype.h>
#include <string.h>

enum { MOST_EDITS = 2 };

/* Whether so many insertions, deletions, replacements or swaps of neighbours make `a` into `b`. */
static int within_edits(const char *a, const char *b, int edits) {
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++)
        b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)edits;
    if (edits-- == 0)
        return 0;
    return within_edits(a + 1, b, edits) || within_edits(a, b + 1, edits) ||
           within_edits(a + 1, b + 1, edits) ||
           (a[0] == b[1] && a[1] == b[0] && within_edits(a + 2, b + 2, edits));
}

static const char *nearest_name(const char *typed, const char *const *names) {
    int letters = (int)strlen(typed + strspn(typed, "-"));
    for (int edits = 0; edits <= min_int(MOST_EDITS, letters / 2); edits++)
        for (int i = 0; names[i]; i++)
            if (within_edits(typed, names[i], edits))
                return names[i];
    return NULL;
}

const char *names_joined(const char *const *names, Arena *arena) {
    const char *text = "";
    for (int i = 0; names[i]; i++)
        text = text_listed(text, names[i], arena);
    return text;
}

const char *unknown_name(const char *kind, const char *typed, const char *const *names,
                         Arena *arena) {
    const char *near = nearest_name(typed, names);
    const char *hint = near ? arena_printf(arena, " (did you mean '%s'?)", near) : "";
    return arena_printf(arena, "unknown %s '%s'%s; choose from %s", kind, typed, hint,
                        names_joined(names, arena));
}
