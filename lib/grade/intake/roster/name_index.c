#include "grade/intake/roster/name_index.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"

enum { ROTATIONS_MAX = 8, AFTER_GREEK = 0x400 };

static bool is_separator(int32_t code) {
    if (code == UNICODE_INVALID || isascii(code))
        return code != UNICODE_INVALID && !isalnum(code);
    return strchr("PZ", *utf8proc_category_string(code)) != NULL;
}

/* A mark on a Latin or Greek letter is an accent. In other scripts it makes another letter. */
static bool is_accent(int32_t code, int32_t letter) {
    return code >= 0x300 && code <= 0x36F && letter < AFTER_GREEK;
}

char *name_key(const char *name, enum strictness strictness) {
    if (strictness == NAME_EXACT)
        return duplicate_string(name);
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    char *key = folded ? (char *)folded : duplicate_string(name), *out = key;
    int32_t letter = 0;
    bool has_gap = false;
    for (const char *at = key, *next = key; *at; at = next) {
        const int32_t code = unicode_next(&next);
        if (is_separator(code)) {
            has_gap = strictness == NAME_WORDS && out > key;
        } else if (strictness == NAME_WORDS || !is_accent(code, letter)) {
            if (has_gap)
                *out++ = ' ';
            memmove(out, at, next - at);
            out += next - at;
            letter = code;
            has_gap = false;
        }
    }
    *out = '\0';
    return key;
}

void name_index_add(struct name_index *index, const char *name, enum strictness strictness,
                    size_t row) {
    for (; strictness < NAME_STRICTNESSES; strictness++) {
        if (!index->tables[strictness])
            index->tables[strictness] = json_object();
        char *key = name_key(name, strictness);
        json_t *rows = json_object_get(index->tables[strictness], key);
        if (*key && !rows) {
            rows = json_array();
            json_object_set_new_nocheck(index->tables[strictness], key, rows);
        }
        if (rows && (!json_array_size(rows) || row_at(rows, json_array_size(rows) - 1) != row))
            json_array_append_new(rows, json_integer((json_int_t)row));
        free(key);
    }
}

/* Adds the text after `split`, a space, and the text before it. */
static void add_rotation(struct name_index *index, const char *name, const char *split,
                         enum strictness strictness, size_t row) {
    struct text rotated = {0};
    text_printf(&rotated, "%s %.*s", skip_space(split + 1), (int)(split - name), name);
    name_index_add(index, rotated.bytes, strictness, row);
    text_free(&rotated);
}

/* A comma says which is the family name. Without one, any word may begin it. */
void name_index_add_person(struct name_index *index, const char *name, size_t row) {
    name_index_add(index, name, NAME_EXACT, row);
    if (strchr(name, ',')) {
        add_rotation(index, name, strchr(name, ','), NAME_EXACT, row);
        return;
    }
    const char *space = strchr(name, ' ');
    for (int i = 0; space && i < ROTATIONS_MAX; i++, space = strchr(space + 1, ' '))
        add_rotation(index, name, space, NAME_LETTERS, row);
}

static const json_t *look_up(const struct name_index *index, const char *name,
                             enum strictness strictness) {
    char *key = name_key(name, strictness);
    const json_t *rows = json_object_get(index->tables[strictness], key);
    free(key);
    return rows;
}

const json_t *name_index_find(const struct name_index *index, const char *name) {
    const json_t *rows = NULL;
    for (enum strictness strictness = 0; !rows && strictness < NAME_STRICTNESSES; strictness++)
        rows = look_up(index, name, strictness);
    return rows;
}

bool name_index_has(const struct name_index *index, const char *name, size_t row) {
    const json_t *rows = look_up(index, name, NAME_LETTERS);
    for (size_t low = 0, high = json_array_size(rows); low < high;) {
        const size_t middle = (low + high) / 2;
        if (row_at(rows, middle) == row)
            return true;
        if (row_at(rows, middle) < row)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

void name_index_free(struct name_index *index) {
    for (int i = 0; i < NAME_STRICTNESSES; i++)
        json_decref(index->tables[i]);
    *index = (struct name_index){0};
}

bool name_is_of(const char *name, const char *person) {
    struct name_index index = {0};
    name_index_add_person(&index, person, 0);
    const bool is_same = name_index_has(&index, name, 0);
    name_index_free(&index);
    return is_same;
}
