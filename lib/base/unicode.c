#include "base/unicode.h"

#include <utf8proc.h>

int32_t unicode_next(const char **cursor) {
    int32_t code;
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*cursor, -1, &code);
    if (length < 0) {
        ++*cursor;
        return UNICODE_INVALID;
    }
    if (code != 0)
        *cursor += length;
    return code;
}

size_t unicode_char_length(const char *string) {
    const char *end = string;
    unicode_next(&end);
    return end - string;
}

size_t unicode_cut(const char *string, size_t max_bytes) {
    size_t length = 0;
    for (const char *at = string; unicode_next(&at) && (size_t)(at - string) <= max_bytes;)
        length = at - string;
    return length;
}

size_t unicode_previous(const char *string, size_t offset) {
    return offset > 0 ? unicode_cut(string, offset - 1) : 0;
}

int unicode_char_width(int32_t code) {
    return code == UNICODE_INVALID ? 1 : utf8proc_charwidth(code);
}

size_t unicode_width(const char *string) {
    size_t width = 0;
    while (*string)
        width += unicode_char_width(unicode_next(&string));
    return width;
}

size_t unicode_wrap_line(const char **cursor, int columns) {
    const char *start = *cursor, *end = start, *last_space = NULL;
    for (int width = 0; *end && *end != '\n';) {
        const char *next = end;
        if (*end == ' ')
            last_space = end;
        width += unicode_char_width(unicode_next(&next));
        if (width > columns && end > start) {
            end = last_space ? last_space : end;
            break;
        }
        end = next;
    }
    *cursor = end + (*end == ' ' || *end == '\n');
    return end - start;
}

int unicode_wrap(struct text *out, const char *string, int columns, int indent) {
    for (int lines = 1;; lines++) {
        const char *line = string;
        text_add_bytes(out, line, unicode_wrap_line(&string, columns));
        if (!*string)
            return lines;
        text_add_char(out, '\n');
        text_repeat(out, ' ', indent);
    }
}
