#include "grade/intake/file_names.h"

#include <ctype.h>

enum { NAME_BYTES_MAX = 120 };

json_t *stems_open(void) {
    return json_pack("{sbsb}", "index", true, "", true);
}

/* Whole characters that need no quoting in a shell or a link, and never a way out of the folder. */
static void add_harmless(struct text *name, const char *words) {
    for (; *words && (name->length < NAME_BYTES_MAX || (*words & 0xC0) == 0x80); words++)
        text_add_char(name, isalnum((unsigned char)*words) || *words & 0x80 ||
                                    (*words == '-' && name->length)
                                ? *words
                                : '_');
}

/* Names that differ only in case are one file on some systems. */
static bool take_name(json_t *taken, const struct text *name) {
    struct text lower = {0};
    for (size_t i = 0; i < name->length; i++)
        text_add_char(&lower, (char)tolower((unsigned char)name->bytes[i]));
    const bool is_free = !json_object_get(taken, text_string(&lower));
    json_object_set_new_nocheck(taken, text_string(&lower), json_true());
    text_free(&lower);
    return is_free;
}

void stems_take(json_t *taken, const char *name, const char *id, struct text *stem) {
    add_harmless(stem, name);
    text_add(stem, *id ? "-" : "");
    add_harmless(stem, id);
    for (size_t copy = 2, length = stem->length; !take_name(taken, stem); copy++) {
        text_cut(stem, length);
        text_printf(stem, "-%zu", copy);
    }
}
