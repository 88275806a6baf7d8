#include "grade/intake/file_names.h"

#include <ctype.h>

#include "base/unicode.h"

enum { NAME_BYTES_MAX = 120 };

json_t *file_names_new_set(void) {
    return json_pack("{s:b, s:b}", "index", true, "", true);
}

/* Replaces characters that would need quoting in a shell or a link, or could leave the folder. */
static void add_safe(struct text *name, const char *text) {
    for (size_t length; *text && name->length < NAME_BYTES_MAX; text += length) {
        const unsigned char first = *text;
        length = unicode_char_length(text);
        const bool safe = isalnum(first) || !isascii(first) || (first == '-' && name->length);
        text_add_bytes(name, safe ? text : "_", length);
    }
}

/* Returns whether the name was free. Case is ignored, as it is on some file systems. */
static bool claim(json_t *used, const struct text *name) {
    struct text lower = {0};
    for (size_t i = 0; i < name->length; i++)
        text_add_char(&lower, (char)tolower((unsigned char)name->bytes[i]));
    const bool is_free = !json_object_get(used, text_string(&lower));
    json_object_set_new_nocheck(used, text_string(&lower), json_true());
    text_free(&lower);
    return is_free;
}

struct text file_names_unique(json_t *used, const char *name, const char *id) {
    struct text unique = {0};
    add_safe(&unique, name);
    text_add(&unique, *id ? "-" : "");
    add_safe(&unique, id);
    for (size_t copy = 2, length = unique.length; !claim(used, &unique); copy++) {
        text_truncate(&unique, length);
        text_printf(&unique, "-%zu", copy);
    }
    return unique;
}
