#include "dataset/rules.h"

#include "core/file.h"
#include "core/numeric.h"
#include "dataset/labels.h"

#include <string.h>

enum { MOST_GROUPS = 10 };

#define SEPARATORS "_- "

/* Endings that hold separators and yet are one field: a date with its time, and a copy's mark. */
static const char LONG_SUFFIX[] = "([0-9]{4}-[0-9]{2}-[0-9]{2}([-_ T][-0-9.:]{4,})?|"
                                  "(19|20)[0-9]{6}[-_][0-9]{6}|"
                                  "[^-_ ]+( ?\\([0-9]+\\)|( -)? copy( [0-9]+| \\([0-9]+\\))?))$";

static const char GENERIC_PREFIX[] = "^(img|image|dsc|photo|pic|picture|frame|scan|capture|sample|"
                                     "impression|print|finger|fingerprint|fp)$";

typedef struct {
    regex_t long_suffix, generic_prefix;
} Splitter;

static void split_last_field(Name *name, const char *text, const Splitter *splitter, Arena *arena) {
    regmatch_t suffix;
    int cut = (int)strlen(text);
    if (regexec(&splitter->long_suffix, text, 1, &suffix, 0) == 0)
        cut = suffix.rm_so;
    while (cut > 0 && !strchr(SEPARATORS, text[cut - 1]))
        cut--;
    name->suffix = text + cut;
    while (cut > 0 && strchr(SEPARATORS, text[cut - 1]))
        cut--;
    char *prefix = arena_printf(arena, "%.*s", cut, text);
    for (char *separator = prefix; (separator = strpbrk(separator, SEPARATORS)); separator++)
        *separator = '_';
    name->prefix = regexec(&splitter->generic_prefix, prefix, 0, NULL, 0) == 0 ? "" : prefix;
}

/* Whether all names end in the same word, as in 101_1_enhanced. */
static bool share_last_word(Names names) {
    const char *word = names.items[0].suffix;
    for (int i = 0; i < names.count; i++)
        if (!*names.items[i].prefix || strcmp(names.items[i].suffix, word) != 0)
            return false;
    return word[strspn(word, "0123456789")];
}

Names names_split(const Listing *listing, Arena *arena) {
    Splitter splitter;
    regcomp(&splitter.long_suffix, LONG_SUFFIX, REG_EXTENDED | REG_ICASE);
    regcomp(&splitter.generic_prefix, GENERIC_PREFIX, REG_EXTENDED | REG_ICASE | REG_NOSUB);
    Names names = {NEW(arena, Name, listing->image_count), listing->image_count};
    for (int i = 0; i < names.count; i++) {
        const char *path = listing->images[i], *folder = path_folder(path, arena);
        names.items[i] = (Name){path, folder, folder, path_stem(path, arena), "", ""};
        split_last_field(&names.items[i], names.items[i].stem, &splitter, arena);
    }
    while (names.count > 1 && share_last_word(names))
        for (int i = 0; i < names.count; i++)
            split_last_field(&names.items[i], names.items[i].prefix, &splitter, arena);
    regfree(&splitter.long_suffix);
    regfree(&splitter.generic_prefix);
    return names;
}

static Labelled label(const Name *name, const char *finger, const char *impression) {
    return (Labelled){{.name = name->path, .impression = impression}, finger};
}

static Dataset group(Labelled *images, int count, const char *scheme, Arena *arena) {
    Dataset dataset = labels_group(images, count, arena);
    dataset.scheme = scheme;
    return dataset;
}

const char *const rule_names[] = {"prefix", "folder", "folder+prefix", "folder-name", "stem", NULL};

static const char *const RULE_DESCRIPTIONS[] = {
    [BY_PREFIX] = "the finger is the name before its last separator",
    [BY_FOLDER] = "each folder is one finger",
    [BY_FOLDER_AND_PREFIX] = "the finger is the folder with the name before its last separator",
    [BY_FOLDER_NAME] = "folders of the same name are one finger",
    [BY_STEM] = "files of the same name are one finger",
};

static Labelled label_by_rule(const Name *name, Rule rule, Arena *arena) {
    switch (rule) {
    case BY_PREFIX:
        return label(name, name->prefix, name->suffix);
    case BY_FOLDER:
        return label(name, name->place, name->stem);
    case BY_FOLDER_AND_PREFIX:
        return label(name, *name->prefix ? path_join(name->place, name->prefix, arena) : "",
                     name->suffix);
    case BY_FOLDER_NAME:
        return label(name, path_name(name->place), name->stem);
    default:
        return label(name, name->stem, "");
    }
}

Dataset names_by_rule(Names names, Rule rule, Arena *arena) {
    Labelled *images = NEW(arena, Labelled, names.count);
    for (int i = 0; i < names.count; i++)
        images[i] = label_by_rule(&names.items[i], rule, arena);
    return group(images, names.count, RULE_DESCRIPTIONS[rule], arena);
}

/* The groups that the digits in `wanted` name, joined by underscores. */
static const char *join_groups(const char *text, const regmatch_t *groups, const char *wanted,
                               Arena *arena) {
    const char *joined = "";
    for (; *wanted; wanted++) {
        regmatch_t part = groups[*wanted - '0'];
        if (part.rm_eo > part.rm_so)
            joined = arena_printf(arena, "%s%s%.*s", joined, *joined ? "_" : "",
                                  (int)(part.rm_eo - part.rm_so), text + part.rm_so);
    }
    return joined;
}

bool names_by_pattern(Names names, const char *pattern, Arena *arena, Dataset *dataset,
                      Error *error) {
    regex_t expression;
    int fault = regcomp(&expression, pattern, REG_EXTENDED);
    if (fault) {
        char cause[100];
        regerror(fault, &expression, cause, sizeof cause);
        return MISUSE(error, "the pattern %s: %s", pattern, cause);
    }
    const char *wanted = expression.re_nsub ? "123456789" : "0";
    Labelled *images = NEW(arena, Labelled, names.count);
    for (int i = 0; i < names.count; i++) {
        const Name *name = &names.items[i];
        regmatch_t groups[MOST_GROUPS];
        bool fits = regexec(&expression, name->path, MOST_GROUPS, groups, 0) == 0;
        images[i] =
            label(name, fits ? join_groups(name->path, groups, wanted, arena) : "", name->stem);
    }
    regfree(&expression);
    *dataset = group(images, names.count, "the finger is what the pattern captures", arena);
    return true;
}

/* A published dataset whose names the general rules would misread. */
typedef struct {
    const char *description;
    const char *stem;                /* a regular expression */
    const char *finger, *impression; /* its groups, as digits */
    void (*adjust)(Labelled *image, const Name *name, Arena *arena);
} Scheme;

/* An altered image's level is only in its folder's name, as in Altered-Easy. */
static void add_alteration_level(Labelled *image, const Name *name, Arena *arena) {
    const char *level = strrchr(path_name(name->folder), '-'), *kind = image->sample.impression;
    image->sample.impression = !*kind  ? "Real"
                               : level ? arena_printf(arena, "%s_%s", level + 1, kind)
                                       : kind;
}

/* Positions 11 and 12 are plain impressions of the thumbs, which are fingers 01 and 06. */
static void merge_plain_thumbs(Labelled *image, const Name *name, Arena *arena) {
    const char *position = name->stem + strlen(name->stem) - 2;
    if (strcmp(position, "11") != 0 && strcmp(position, "12") != 0)
        return;
    image->finger = arena_printf(arena, "%.*s%s", (int)strlen(image->finger) - 2, image->finger,
                                 position[1] == '1' ? "01" : "06");
    image->sample.impression = arena_printf(arena, "%s_%s", image->sample.impression, position);
}

static const Scheme SCHEMES[] = {
    {"SOCOFing names: altered images are mates of the real one",
     "^([0-9]+__[MF]_(Left|Right)_[a-z]+_finger)(_(CR|Obl|Zcut))?$", "1", "4",
     add_alteration_level},
    {"NIST SD302 names: the finger is the subject with the last field",
     "^([0-9]{8})_(([A-Z]_)?([0-9]+_)?(roll|plain|slap)(_[0-9]+)?)_([0-9]{2})$", "17", "2",
     merge_plain_thumbs},
    {"MINEX names: a and b are impressions of one finger", "^([ab])([0-9]{3,}_(0[1-9]|10))$", "2",
     "1", NULL},
};

/* Gives the number of names that fit. */
static int label_by_scheme(Names names, const Scheme *scheme, Labelled *images, Arena *arena) {
    regex_t expression;
    regcomp(&expression, scheme->stem, REG_EXTENDED);
    int fitting = 0;
    for (int i = 0; i < names.count; i++) {
        const Name *name = &names.items[i];
        regmatch_t groups[MOST_GROUPS];
        images[i] = label(name, "", "");
        if (regexec(&expression, name->stem, MOST_GROUPS, groups, 0) != 0)
            continue;
        fitting++;
        images[i] = label(name, join_groups(name->stem, groups, scheme->finger, arena),
                          join_groups(name->stem, groups, scheme->impression, arena));
        if (scheme->adjust)
            scheme->adjust(&images[i], name, arena);
    }
    regfree(&expression);
    return fitting;
}

bool names_by_scheme(Names names, Arena *arena, Dataset *dataset) {
    Labelled *images = NEW(arena, Labelled, names.count);
    int most_fitting = 0;
    for (int i = 0; i < COUNT_OF(SCHEMES); i++) {
        int fitting = label_by_scheme(names, &SCHEMES[i], images, arena);
        if (fitting > most_fitting)
            *dataset = group(images, names.count, SCHEMES[i].description, arena);
        most_fitting = max_int(most_fitting, fitting);
    }
    return most_fitting > 0;
}
