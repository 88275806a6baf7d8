/* The schema of a rubric. A table is validated once, and reading its fields then cannot fail. */
#pragma once

#include "players/value.h"

enum {
    RUBRIC_TRIALS_MAX = 10000 /* in one test */,
    RUBRIC_OPENING_MAX = 10000,
    RUBRIC_BYTES_MAX = 1 << 20
};

enum field_type {
    FIELD_ANY,
    FIELD_STRING,
    FIELD_BOOLEAN,
    FIELD_NUMBER,
    FIELD_INTEGER,
    FIELD_TABLE,
    FIELD_LIST
};

/* A key of gamebox-rubric(5). Lists of them end with {0}. */
struct field {
    const char *name;
    enum field_type type;
    double min, max;
    bool is_required;
    const char *const *choices; /* if not NULL, the only valid strings */
    const struct field *inner;  /* if not NULL, the value may be a table of these keys */
};

extern const struct field limits_keys[], calls_keys[], opening_keys[];
#define CALLS_KEY "calls", FIELD_INTEGER, .max = UINT32_MAX, .inner = calls_keys
#define OPENING_KEY "opening", FIELD_INTEGER, .max = RUBRIC_OPENING_MAX, .inner = opening_keys

/* Rejects a value of the wrong type or range, and any key that is in none of the lists: a misspelt
 * key that was ignored would change grades. A list may be NULL. */
bool field_check_table(const struct value *table, const struct field *const *lists, size_t count,
                       struct error *error);

/* These treat a NULL table as empty. An absent key gives NULL, the fallback or false. */
const struct value *field_get(const struct value *table, const char *key);
const char *field_string(const struct value *table, const char *key, const char *fallback);
double field_number(const struct value *table, const char *key, double fallback);
uint64_t field_integer(const struct value *table, const char *key, uint64_t fallback);
bool field_boolean(const struct value *table, const char *key);
bool field_is(const struct value *table, const char *key, const char *choice); /* in any case */

/* A number, or a table with `min` or `max`. NULL is the widest range. */
struct range {
    uint64_t min, max;
};
struct range field_range(const struct value *value);

bool field_is_list(const struct value *value);

/* These build values. A table or list takes over the item, and may start as nil. The item's new
 * address is valid until the next item is added. */
struct value field_make_string(const char *string);
struct value field_make_number(double number);
struct value *field_set(struct value *table, const char *key, struct value item);
void field_append(struct value *list, struct value item);

/* Adds a string without quotes, and any other value as Lua source. */
void field_add_text(const struct value *value, struct text *out);
