#include "grade/intake/requires.h"

#include <string.h>

#include "base/parse.h"

static const char *skip_comment(const char *at) {
    const size_t level = at[2] == '[' ? strspn(at + 3, "=") : 0;
    if (at[2] != '[' || at[3 + level] != '[')
        return at + strcspn(at, "\n");
    for (at += 4 + level; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[1 + level] == ']')
            break;
    return at;
}

static void set_file(struct text *file, const char *module, size_t length) {
    const size_t here = starts_with(module, "./") ? 2 : 0;
    text_truncate(file, 0);
    text_add_bytes(file, module + here, length - here);
    if (ends_with(text_string(file), ".lua"))
        text_truncate(file, file->length - strlen(".lua"));
    for (size_t i = 0; i < file->length; i++)
        if (file->bytes[i] == '.')
            file->bytes[i] = '/';
    text_add(file, ".lua");
}

bool requires_next(const char **cursor, struct text *file) {
    for (const char *at = *cursor; *at;) {
        if (starts_with(at, "--")) {
            at = skip_comment(at);
        } else if (starts_with(at, "require")) {
            at += strlen("require");
            at += strspn(at, " \t\n(,"); /* the comma is for pcall(require, "util") */
            const size_t quotes = strspn(at, "\"'["), length = strcspn(at + quotes, "\"']\n");
            if (quotes && length) {
                set_file(file, at + quotes, length);
                *cursor = at + quotes + length;
                return true;
            }
        } else {
            at++;
        }
    }
    return false;
}
