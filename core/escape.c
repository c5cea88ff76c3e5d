#include "core/escape.h"

#include <stdbool.h>
#include <string.h>

/* What a language writes for each ASCII character; NULL for the character itself. */
typedef const char *const Spellings[128];

enum { LONGEST_SPELLING = 20 };

static bool is_control(unsigned char c) {
    return c < ' ' || c == 0x7f;
}

/* The bytes of the character that starts here; 0 if they are not UTF-8. */
static int character_bytes(const unsigned char *text) {
    int bytes = *text < 0x80   ? 1
                : *text < 0xc2 ? 0
                : *text < 0xe0 ? 2
                : *text < 0xf0 ? 3
                : *text < 0xf5 ? 4
                               : 0;
    for (int i = 1; i < bytes; i++)
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    return bytes;
}

static char *respell(const char *text, Spellings spellings, const char *quote, Arena *arena) {
    char *result = NEW(arena, char, (strlen(text) + 1) * LONGEST_SPELLING);
    char *end = stpcpy(result, quote);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int bytes = character_bytes(at);
        const char *spelling = bytes == 0        ? "?"
                               : bytes > 1       ? NULL
                               : spellings[*at]  ? spellings[*at]
                               : is_control(*at) ? " "
                                                 : NULL;
        end = spelling ? stpcpy(end, spelling) : mempcpy(end, at, (size_t)bytes);
        at += bytes ? bytes : 1;
    }
    stpcpy(end, quote);
    return result;
}

/* Puts `wedge` after the first character wherever `sequence` occurs. */
static const char *break_up(const char *text, const char *sequence, const char *wedge,
                            Arena *arena) {
    for (const char *found; (found = strstr(text, sequence));)
        text = arena_printf(arena, "%.*s%s%s", (int)(found + 1 - text), text, wedge, found + 1);
    return text;
}

const char *escape_terminal(const char *text, Arena *arena) {
    static Spellings none = {0};
    return respell(text, none, "", arena);
}

const char *escape_html(const char *text, Arena *arena) {
    static Spellings html = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    return respell(text, html, "", arena);
}

const char *escape_markdown(const char *text, Arena *arena) {
    static Spellings markdown = {['\\'] = "\\\\", ['`'] = "\\`",   ['*'] = "\\*",  ['_'] = "\\_",
                                 ['['] = "\\[",   [']'] = "\\]",   ['|'] = "\\|",  ['~'] = "\\~",
                                 ['$'] = "\\$",   ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    return respell(text, markdown, "", arena);
}

/* Braces keep `[` and `*` from joining the `\\` before a row, and dashes and quotes from joining
 * each other. */
const char *escape_latex(const char *text, Arena *arena) {
    static Spellings latex = {['#'] = "\\#",
                              ['$'] = "\\$",
                              ['%'] = "\\%",
                              ['&'] = "\\&",
                              ['_'] = "\\_",
                              ['{'] = "\\{",
                              ['}'] = "\\}",
                              ['['] = "{[}",
                              [']'] = "{]}",
                              ['*'] = "{*}",
                              ['\\'] = "\\textbackslash{}",
                              ['^'] = "\\textasciicircum{}",
                              ['~'] = "\\textasciitilde{}",
                              ['<'] = "\\textless{}",
                              ['>'] = "\\textgreater{}",
                              ['|'] = "\\textbar{}",
                              ['`'] = "\\textasciigrave{}",
                              ['"'] = "\\texttt{\\char34}"};
    text = break_up(respell(text, latex, "", arena), "--", "{}", arena);
    return break_up(text, "''", "{}", arena);
}

const char *escape_json(const char *text, Arena *arena) {
    static Spellings json = {
        ['"'] = "\\\"", ['\\'] = "\\\\", ['\n'] = "\\n", ['\r'] = "\\r", ['\t'] = "\\t"};
    return respell(text, json, "\"", arena);
}

/* Between double quotes gnuplot runs what is in backticks; octal escapes are read after that.
 * It copies `&#x` into SVG unescaped, unless a zero-width space divides it. */
const char *escape_gnuplot(const char *text, Arena *arena) {
    static Spellings gnuplot = {
        ['"'] = "\\042", ['\\'] = "\\134", ['`'] = "\\140", ['@'] = "\\100"};
    return break_up(respell(text, gnuplot, "\"", arena), "&#x", "\u200b", arena);
}

const char *escape_shell(const char *text, Arena *arena) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    if (*text && !text[strspn(text, plain)])
        return text;
    char *word = NEW(arena, char, strlen("'\\''") * strlen(text) + sizeof "''");
    char *end = stpcpy(word, "'");
    for (; *text; text++)
        end = stpcpy(end, *text == '\'' ? "'\\''" : (char[]){*text, '\0'});
    stpcpy(end, "'");
    return word;
}

int text_length(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

const char *text_listed(const char *list, const char *item, Arena *arena) {
    return arena_printf(arena, "%s%s%s", list, *list ? ", " : "", item);
}
