#include "base/title.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"

static bool has_word(const char *line, struct title_rules rules) {
    uint64_t letters = 0; /* the set of letters in the current run, hashed beyond ASCII */
    bool only_data = true;
    while (*line) {
        const int32_t code = utf8proc_tolower(unicode_next(&line));
        const utf8proc_category_t category = utf8proc_category(code);
        if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_MC) { /* not a letter */
            letters = 0;
            only_data = true;
            continue;
        }
        letters |= UINT64_C(1) << (isascii(code) ? code - 'a' : 26 + code % 37);
        if (!isascii(code) || !rules.data_letters || !strchr(rules.data_letters, code))
            only_data = false;
        if (!only_data && __builtin_popcountll(letters) >= MAX(rules.min_letters, 2))
            return true;
    }
    return false;
}

static bool has_spreadsheet_error(const char *line) {
    for (const char *field = line; *field; field += strcspn(field, ",;\t")) {
        field += strspn(field, ",;\t\" ");
        if (*field == '#' && !starts_comment(field))
            return true;
    }
    return false;
}

bool is_title_line(const char *line, struct title_rules rules) {
    if (starts_with(line, "sep="))
        return true;
    if (!has_word(line, rules) || has_spreadsheet_error(line))
        return false;
    return !rules.is_data || !rules.is_data(line, rules.context);
}
