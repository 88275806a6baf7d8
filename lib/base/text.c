#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

char *text_extend(struct text *text, size_t length) {
    if (text->length + length >= text->capacity)
        text->bytes = reserve(text->bytes, &text->capacity, text->length + length + 1, 1);
    text->length += length;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - length;
}

void text_add_bytes(struct text *text, const void *bytes, size_t length) {
    if (length)
        memcpy(text_extend(text, length), bytes, length);
}

void text_add(struct text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char character) {
    *text_extend(text, 1) = character;
}

void text_repeat(struct text *text, char character, size_t count) {
    memset(text_extend(text, count), character, count);
}

void text_printf(struct text *text, const char *format, ...) {
    char small[256];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    if (length < (int)sizeof small) {
        text_add_bytes(text, small, MAX(length, 0));
        return;
    }
    va_start(arguments, format);
    vsnprintf(text_extend(text, length), length + 1, format, arguments);
    va_end(arguments);
}

/* The length of the printable UTF-8 character at `bytes`, or 0 if there is none. */
static size_t printable_length(const unsigned char *bytes, size_t left) {
    int32_t code;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes, (utf8proc_ssize_t)left, &code);
    if (length < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
        return 0;
    const bool illegal_in_xml = code == 0xFFFE || code == 0xFFFF;
    const bool bidi_control =
        (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return illegal_in_xml || bidi_control ? 0 : length;
}

void text_add_printable(struct text *text, const char *bytes, size_t length, const char *keep) {
    size_t copied = 0;
    for (size_t at = 0; at < length;) {
        if (bytes[at] >= ' ' && bytes[at] <= '~') {
            at++;
            continue;
        }
        const size_t size = printable_length((const unsigned char *)bytes + at, length - at);
        if (size || (bytes[at] && strchr(keep, bytes[at]))) {
            at += MAX(size, 1);
            continue;
        }
        text_add_bytes(text, bytes + copied, at - copied);
        text_printf(text, "\\x%02x", (unsigned char)bytes[at]);
        copied = ++at;
    }
    if (length)
        text_add_bytes(text, bytes + copied, length - copied);
}

void text_add_indented(struct text *text, const char *prefix, const char *lines) {
    while (*lines) {
        const size_t length = strcspn(lines, "\n");
        text_add(text, prefix);
        text_add_bytes(text, lines, length);
        text_add_char(text, '\n');
        lines += length + (lines[length] == '\n');
    }
}

void text_add_choices(struct text *text, const char *const *choices) {
    for (size_t i = 0; choices[i]; i++) {
        if (i > 0)
            text_add(text, choices[i + 1] ? ", " : " or ");
        text_add(text, choices[i]);
    }
}

const char *text_string(const struct text *text) {
    return text->bytes ? text->bytes : "";
}

void text_write(const struct text *text, FILE *out) {
    fwrite(text_string(text), 1, text->length, out);
}

void text_truncate(struct text *text, size_t length) {
    if (length < text->length)
        text->bytes[text->length = length] = '\0';
}

void text_drop(struct text *text, size_t length) {
    if (length == 0)
        return;
    text->length -= length;
    memmove(text->bytes, text->bytes + length, text->length + 1);
}

void text_free(struct text *text) {
    free(text->bytes);
    *text = (struct text){0};
}
