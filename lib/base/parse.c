#include "base/parse.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

bool parse_number(const char *text, uint64_t min, uint64_t max, uint64_t *out,
                  struct error *error) {
    const char *cursor = text;
    uint64_t value;
    if (!scan_number(&cursor, max, &value) || *skip_space(cursor) || value < min)
        return fail(error, "'%.40s' is not a whole number from %" PRIu64 " to %" PRIu64, text, min,
                    max);
    *out = value;
    return true;
}

bool parse_decimal(const char *text, double min, double max, double *out, struct error *error) {
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *skip_space(end) || !(value >= min && value <= max))
        return fail(error, "'%.40s' is not a number from %g to %g", text, min, max);
    *out = value;
    return true;
}

bool parse_size(const char *text, struct size *out, struct error *error) {
    uint64_t parts[3] = {0, 0, 1};
    const char *cursor = text;
    int count = 0;
    bool ok;
    do {
        ok = count < 3 && scan_number(&cursor, UINT32_MAX, &parts[count]) && parts[count] > 0;
        count++;
    } while (ok && (scan_phrase(&cursor, "x") || scan_phrase(&cursor, "×")));
    if (!ok || *skip_space(cursor))
        return fail(error,
                    "'%.40s' is not a size: write COLUMNSxROWS, such as 8x6, with numbers "
                    "from 1 to %" PRIu32,
                    text, UINT32_MAX);
    *out = (struct size){
        .columns = parts[0], .rows = count > 1 ? parts[1] : parts[0], .levels = parts[2]};
    return true;
}

int find_word(const char *word, const char *const *list) {
    for (int i = 0; list[i]; i++)
        if (strcasecmp(word, list[i]) == 0)
            return i;
    return -1;
}

bool parse_choice(const char *text, const char *const *choices, int *out, struct error *error) {
    const int index = find_word(text, choices);
    if (index >= 0) {
        *out = index;
        return true;
    }
    struct text list = {0};
    text_add_choices(&list, choices);
    error_set(error, "'%.40s' is not known: choose %s", text, text_string(&list));
    text_free(&list);
    return false;
}

bool scan_number(const char **cursor, uint64_t max, uint64_t *out) {
    const char *at = skip_space(*cursor);
    uint64_t value = 0;
    if (!isdigit((unsigned char)*at))
        return false;
    for (; isdigit((unsigned char)*at); at++)
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *at - '0', &value) || value > max)
            return false;
    *cursor = at;
    *out = value;
    return true;
}

bool scan_phrase(const char **cursor, const char *phrase) {
    const char *at = skip_space(*cursor);
    if (strncasecmp(at, phrase, strlen(phrase)) != 0)
        return false;
    *cursor = at + strlen(phrase);
    return true;
}

static bool is_separator(char character, const char *separators) {
    return isspace((unsigned char)character) || strchr(separators, character);
}

bool scan_word(const char **cursor, const char *separators, char *word, size_t size) {
    const char *at = *cursor;
    size_t length = 0;
    while (*at && is_separator(*at, separators))
        at++;
    for (; *at && !is_separator(*at, separators); at++)
        if (length + 1 < size)
            word[length++] = *at;
    word[length] = '\0';
    *cursor = at;
    return length > 0;
}

const char *skip_space(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

char *trim(char *text) {
    text += skip_space(text) - text;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcasecmp(text + length - tail, suffix) == 0;
}

bool starts_comment(const char *text) {
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?",  "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!", NULL};
    if (*text != '#')
        return false;
    for (const char *const *error = errors; *error; error++)
        if (starts_with(text, *error))
            return false;
    return true;
}
