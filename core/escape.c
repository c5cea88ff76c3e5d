#include "core/escape.h"

#include <stdbool.h>
#include <string.h>

/* What a language writes for each ASCII character; NULL for the character itself. */
typedef const char *const Spellings[128];

enum { LONGEST_SPELLING = 20 };

static bool is_control(unsigned char c) {
    return c < ' ' || c == 0x7f;
}

static char *respell(const char *text, Spellings spellings, const char *quote, Arena *arena) {
    char *result = NEW(arena, char, (strlen(text) + 1) * LONGEST_SPELLING);
    char *end = stpcpy(result, quote);
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if (c < 128 && spellings[c])
            end = stpcpy(end, spellings[c]);
        else
            *end++ = (char)(is_control(c) ? ' ' : c);
    }
    stpcpy(end, quote);
    return result;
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
                              ['\''] = "\\textquotesingle{}",
                              ['"'] = "\\texttt{\\char34}"};
    char *result = respell(text, latex, "", arena);
    for (char *dashes; (dashes = strstr(result, "--"));)
        result = arena_printf(arena, "%.*s-{}%s", (int)(dashes - result), result, dashes + 1);
    return result;
}

const char *escape_json(const char *text, Arena *arena) {
    static Spellings json = {
        ['"'] = "\\\"", ['\\'] = "\\\\", ['\n'] = "\\n", ['\r'] = "\\r", ['\t'] = "\\t"};
    return respell(text, json, "\"", arena);
}

/* Between double quotes gnuplot runs what is in backticks; octal escapes are read after that. */
const char *escape_gnuplot(const char *text, Arena *arena) {
    static Spellings gnuplot = {
        ['"'] = "\\042", ['\\'] = "\\134", ['`'] = "\\140", ['@'] = "\\100"};
    return respell(text, gnuplot, "\"", arena);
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
