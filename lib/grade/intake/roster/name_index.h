/* Finds roster rows by a name, as strictly as possible: the exact name first, then the same words
 * in any case, and only then the same letters and digits, which is all that some sites keep. So two
 * names that differ only in accents or punctuation are told apart wherever the text allows. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum strictness { NAME_EXACT, NAME_WORDS, NAME_LETTERS, NAME_STRICTNESSES };

/* The name reduced for comparison. The caller frees it. */
char *name_key(const char *name, enum strictness strictness);

/* A zeroed index is empty. A list of rows is a JSON array of ascending integers, or NULL. */
struct name_index {
    json_t *tables[NAME_STRICTNESSES];
};

/* Makes the name find `row` at this strictness and all looser ones. Add rows in ascending order. */
void name_index_add(struct name_index *index, const char *name, enum strictness strictness,
                    size_t row);

/* Adds a person's name, with the given and family names in either order. */
void name_index_add_person(struct name_index *index, const char *name, size_t row);

const json_t *name_index_find(const struct name_index *index, const char *name);
bool name_index_has(const struct name_index *index, const char *name, size_t row); /* at all */
void name_index_free(struct name_index *index);

/* Whether `name` is some way to write the person's name. */
bool name_is_of(const char *name, const char *person);

static inline size_t row_at(const json_t *rows, size_t i) {
    return (size_t)json_integer_value(json_array_get(rows, i));
}
