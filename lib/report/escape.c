#include "report/escape.h"

#include <string.h>

/* Appends the text in printable form, replacing each character of `special` with the string at the
 * same index in `replacements`. */
static void add_replacing(struct text *out, const char *text, const char *special,
                          const char *const *replacements) {
    struct text printable = {0};
    text_add_printable(&printable, text, strlen(text), "\n\t");
    for (const char *at = text_string(&printable); *at;) {
        const size_t plain = strcspn(at, special);
        text_add_bytes(out, at, plain);
        at += plain;
        if (*at)
            text_add(out, replacements[strchr(special, *at++) - special]);
    }
    text_free(&printable);
}

void escape_html(struct text *out, const char *text) {
    add_replacing(out, text, "&<>\"'",
                  (const char *[]){"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"});
}

void escape_json(struct text *out, const char *text) {
    text_add_char(out, '"');
    add_replacing(out, text, "\"\\\n\t<",
                  (const char *[]){"\\\"", "\\\\", "\\n", "\\t", "\\u003c"});
    text_add_char(out, '"');
}

bool looks_like_formula(const char *text) {
    text += strspn(text, " \t\n");
    const bool is_number = text[0] == '-' && text[1 + strspn(text + 1, "0123456789.")] == '\0';
    return *text && strchr("=+-@", *text) && !is_number;
}

void escape_csv(struct text *out, const char *text) {
    const char *quote = strpbrk(text, ",;\"\n\t") ? "\"" : "";
    text_add(out, quote);
    text_add(out, looks_like_formula(text) ? "'" : "");
    add_replacing(out, text, "\"", (const char *[]){"\"\""});
    text_add(out, quote);
}

void escape_shell(struct text *out, const char *text) {
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                               "0123456789_-+=:,./@%";
    const char *quote = *text && text[strspn(text, safe)] == '\0' ? "" : "'";
    text_add(out, quote);
    add_replacing(out, text, "'", (const char *[]){"'\\''"});
    text_add(out, quote);
}
