/* A published scheme comes first. Then names decide if they are enough to tell every image apart,
 * and folders decide if the names inside them say nothing of fingers. */
#include "dataset/guess.h"

#include "core/file.h"
#include "dataset/labels.h"

#include <ctype.h>
#include <string.h>

/* A folder with more images than this, and than there are folders, may well be a session. */
enum { MOST_PLAUSIBLE_IMPRESSIONS = 20 };

typedef enum { SESSION_FOLDER, POSITION, NUMBERED_POSITION, WORD_KINDS } WordKind;

static const char *const WORDS[WORD_KINDS] = {
    [SESSION_FOLDER] = "session|^((sess|day|visit|round|impression|capture|probe|gallery|query|"
                       "reference|enroll?(ment|ed)?|verify|verification)s?[-_ ]?[0-9]*)$",
    [POSITION] = "(^|[^a-z])((left|right|[lr])?(thumb|index|middle|ring|little|pinky)|left|right|"
                 "[lr][0-9timrlp]?)($|[^a-z0-9])",
    [NUMBERED_POSITION] = "^(f|finger)?[-_ ]?(0?[0-9]|10)$",
};

typedef struct {
    Names names;
    regex_t words[WORD_KINDS];
    Arena *arena;
} Guess;

static bool has_word(const Guess *guess, WordKind kind, const char *text) {
    return regexec(&guess->words[kind], text, 0, NULL, 0) == 0;
}

/* The hands and fingers that a text names, run together: "leftindex" for Left_index_2. */
static const char *positions_named(const Guess *guess, const char *text) {
    char *named = arena_take_zeroed(guess->arena, strlen(text) + 1), *out = named;
    regmatch_t groups[3];
    for (; regexec(&guess->words[POSITION], text, 3, groups, 0) == 0; text += groups[2].rm_eo)
        for (regoff_t i = groups[2].rm_so; i < groups[2].rm_eo; i++)
            *out++ = (char)tolower((unsigned char)text[i]);
    return named;
}

static const char *without_sessions(const Guess *guess, const char *folder) {
    const char *place = "";
    char *rest = arena_printf(guess->arena, "%s", folder);
    for (const char *part; (part = strsep(&rest, "/"));)
        if (!has_word(guess, SESSION_FOLDER, part))
            place = path_join(place, part, guess->arena);
    return place;
}

static Names names_without_sessions(const Guess *guess, Names names) {
    Name *items = arena_copy(guess->arena, names.items, sizeof(Name) * (size_t)names.count);
    for (int i = 0; i < names.count; i++)
        items[i].place = i && strcmp(items[i].folder, items[i - 1].folder) == 0
                             ? items[i - 1].place
                             : without_sessions(guess, items[i].folder);
    return (Names){items, names.count};
}

static bool check_one_format(const Guess *guess, Error *error) {
    Labelled *images = NEW(guess->arena, Labelled, guess->names.count);
    for (int i = 0; i < guess->names.count; i++) {
        const Name *name = &guess->names.items[i];
        images[i] = (Labelled){{.name = name->path, .impression = ""},
                               path_join(name->folder, name->stem, guess->arena)};
    }
    Dataset by_name = labels_group(images, guess->names.count, guess->arena);
    const Sample *twin = first_mated(&by_name);
    return !twin || FAIL(error,
                         "%s and %s may be one image in two formats, which would count as a "
                         "perfect match; keep one format",
                         twin[0].name, twin[1].name);
}

static bool check_no_repeats(const Dataset *dataset, Error *error) {
    const Sample *pair = first_repeated(dataset);
    return !pair || FAIL(error,
                         "%s and %s could be copies, two impressions or different fingers "
                         "(if the folders are separate datasets, give each on its own)",
                         pair[0].name, pair[1].name);
}

/* Mates must not name different fingers, as ana_left and ana_right do. */
static bool check_positions(const Guess *guess, const Dataset *dataset, Error *error) {
    const Sample *before = NULL;
    const char *position_before = "";
    for (int i = 0; i < dataset->sample_count; i++) {
        const Sample *sample = &dataset->samples[i];
        const char *position = positions_named(guess, sample->impression);
        if (!*position)
            continue;
        if (before && before->finger == sample->finger && strcmp(position, position_before) != 0)
            return FAIL(error, "%s and %s would be mates, but seem to name different fingers",
                        before->name, sample->name);
        before = sample;
        position_before = position;
    }
    return true;
}

static bool check_prefixes(const Guess *guess, const Dataset *dataset, Error *error) {
    return check_no_repeats(dataset, error) && labels_check_complete(dataset, error) &&
           labels_check_nesting(dataset, '_', guess->arena, error);
}

/* Whether a folder holds several fingers, going by prefixes that are numbered, name a position or
 * have several images each. */
static bool prefixes_divide_folders(const Guess *guess) {
    Dataset parts = names_by_rule(guess->names, BY_FOLDER_AND_PREFIX, guess->arena);
    const char *folder_before = NULL;
    for (int i = 0; i < parts.sample_count; i++) {
        int finger = parts.samples[i].finger;
        const char *label = parts.fingers[finger], *prefix = path_name(label);
        if (!*label || (i + 1 < parts.sample_count && parts.samples[i + 1].finger == finger))
            continue;
        bool several = i > 0 && parts.samples[i - 1].finger == finger;
        if (!several && !strpbrk(prefix, "0123456789") && !has_word(guess, POSITION, prefix))
            continue;
        const char *folder = path_folder(label, guess->arena);
        if (folder_before && strcmp(folder, folder_before) == 0)
            return true;
        folder_before = folder;
    }
    return false;
}

/* As in ana/left_1 and bob/left_1, where a prefix means something only within its folder. */
static bool prefixes_are_positions(const Guess *guess) {
    for (int i = 0; i < guess->names.count; i++) {
        const char *prefix = guess->names.items[i].prefix;
        bool numbered =
            isalpha((unsigned char)*prefix) && has_word(guess, NUMBERED_POSITION, prefix);
        bool named = has_word(guess, POSITION, prefix) &&
                     2 * strlen(positions_named(guess, prefix)) > strlen(prefix);
        if (!numbered && !named)
            return false;
    }
    return true;
}

/* The folders, grouped by their last name unless that is a position. */
static Dataset group_by_last_name(const Guess *guess, const Dataset *by_folder,
                                  bool numbers_are_positions) {
    Labelled *folders = NEW(guess->arena, Labelled, by_folder->finger_count);
    for (int i = 0; i < by_folder->finger_count; i++) {
        const char *folder = by_folder->fingers[i], *name = path_name(folder);
        bool position = has_word(guess, POSITION, name) ||
                        (numbers_are_positions && has_word(guess, NUMBERED_POSITION, name));
        folders[i] = (Labelled){{.name = folder, .impression = ""}, position ? "" : name};
    }
    return labels_group(folders, by_folder->finger_count, guess->arena);
}

/* ana/left and bob/left are two fingers, but s1/ana and s2/ana may be one. The numbers up to ten
 * count as positions if there are at least as many people as positions. */
static bool check_folder_names(const Guess *guess, const Dataset *by_folder, Error *error) {
    Dataset by_name = group_by_last_name(guess, by_folder, false);
    if (by_name.finger_count == 1)
        return true;
    if (by_folder->finger_count / by_name.finger_count >= by_name.finger_count)
        by_name = group_by_last_name(guess, by_folder, true);
    const Sample *pair = first_mated(&by_name);
    return !pair || FAIL(error, "the folders %s and %s may be one finger or two", pair[0].name,
                         pair[1].name);
}

static bool check_folder_sizes(const Dataset *by_folder, Error *error) {
    int size = by_folder->sample_count / by_folder->finger_count;
    return size <= MOST_PLAUSIBLE_IMPRESSIONS || size <= by_folder->finger_count ||
           FAIL(error, "with %d images in a folder, each folder may be one finger or many", size);
}

static bool check_folders(const Guess *guess, const Dataset *dataset, Error *error) {
    return labels_check_complete(dataset, error) &&
           labels_check_nesting(dataset, '/', guess->arena, error) &&
           check_folder_names(guess, dataset, error) && check_folder_sizes(dataset, error);
}

/* Folders that outnumber the prefixes may be the fingers, and the prefixes sensors or conditions,
 * unless a prefix is a number or is in its folder's path. */
static bool check_prefixes_outrank_folders(const Dataset *by_prefix, const Dataset *by_folder,
                                           Error *error) {
    for (int i = 0;
         by_prefix->finger_count < by_folder->finger_count && i < by_prefix->sample_count; i++) {
        const char *path = by_prefix->samples[i].name;
        const char *prefix = by_prefix->fingers[by_prefix->samples[i].finger];
        const char *found = strstr(path, prefix);
        if (!isdigit((unsigned char)*prefix) && !(found && found < path_name(path)))
            return FAIL(error, "the finger of %s may be \"%s\" or its folder", path, prefix);
    }
    return true;
}

static bool choose_reading(const Guess *guess, Dataset *dataset, Error *error) {
    if (names_by_scheme(guess->names, guess->arena, dataset))
        return labels_check_complete(dataset, error) && check_no_repeats(dataset, error);
    *dataset = names_by_rule(guess->names, BY_PREFIX, guess->arena);
    Dataset by_folder = names_by_rule(guess->names, BY_FOLDER, guess->arena);
    if (by_folder.finger_count == 1)
        return check_prefixes(guess, dataset, error);
    if (prefixes_are_positions(guess) && prefixes_divide_folders(guess)) {
        *dataset = names_by_rule(guess->names, BY_FOLDER_AND_PREFIX, guess->arena);
        return check_folder_names(guess, &by_folder, error);
    }
    bool names_suffice = labels_usable(dataset) && !first_repeated(dataset);
    if (names_suffice || prefixes_divide_folders(guess))
        return check_prefixes(guess, dataset, error) &&
               check_prefixes_outrank_folders(dataset, &by_folder, error);
    *dataset = by_folder;
    return check_folders(guess, dataset, error);
}

bool names_guess(Names names, Arena *arena, Dataset *dataset, Error *error) {
    Guess guess = {.arena = arena};
    for (int i = 0; i < WORD_KINDS; i++)
        regcomp(&guess.words[i], WORDS[i], REG_EXTENDED | REG_ICASE);
    guess.names = names_without_sessions(&guess, names);
    bool chosen = choose_reading(&guess, dataset, error);
    bool sure = check_one_format(&guess, error) && chosen &&
                check_positions(&guess, dataset, error) && labels_check_pairs(dataset, error) &&
                labels_check_spelling(dataset, arena, error);
    for (int i = 0; i < WORD_KINDS; i++)
        regfree(&guess.words[i]);
    return sure;
}
