#include "base/title.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"

static bool has_word(const char *line, struct title_rules rules) {
    uint32_t letters = 0; /* the set of letters in the current run */
    bool only_data = true;
    for (; *line; line++) {
        const int letter = tolower((unsigned char)*line);
        if (letter < 'a' || letter > 'z') {
            letters = 0;
            only_data = true;
            continue;
        }
        letters |= 1u << (letter - 'a');
        if (!rules.data_letters || !strchr(rules.data_letters, letter))
            only_data = false;
        if (!only_data && __builtin_popcount(letters) >= MAX(rules.min_letters, 2))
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
