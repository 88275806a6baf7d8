/* The schema of a rubric. A table is validated once, and reading its fields then cannot fail. */
#pragma once

#include "players/value.h"

enum { RUBRIC_TESTS_MAX = 200, RUBRIC_TRIALS_MAX = 10000 /* in one test */ };

/* The tables in which a key may appear. A case's keys may also appear in its test, as defaults. */
enum field_scope {
    IN_RUBRIC = 1 << 0,
    IN_LIMITS = 1 << 1,
    IN_CALLS = 1 << 2,
    IN_TEST = 1 << 3,
    IN_MATCH_TEST = 1 << 4,
    IN_POSITION_TEST = 1 << 5,
    IN_CALL_TEST = 1 << 6,
    IN_TASK_TEST = 1 << 7,
    IN_POSITION_CASE = 1 << 8,
    IN_CALL_CASE = 1 << 9,
    IN_TASK_CASE = 1 << 10,
    IN_CASE_OF_GAME = 1 << 11,
    IN_CASE_OF_TASK = 1 << 12,
};

/* Rejects a value of the wrong type or range, and any key outside `scopes`: a misspelt key that was
 * ignored would change grades. */
bool field_check_table(const struct value *table, unsigned scopes, struct error *error);

/* These treat a NULL table as empty. An absent key gives NULL, the fallback or false. */
const struct value *field_get(const struct value *table, const char *key);
const char *field_string(const struct value *table, const char *key, const char *fallback);
double field_number(const struct value *table, const char *key, double fallback);
uint64_t field_integer(const struct value *table, const char *key, uint64_t fallback);
bool field_boolean(const struct value *table, const char *key);

bool field_is_list(const struct value *value);

/* Adds a string without quotes, and any other value as Lua source. */
void field_add_text(const struct value *value, struct text *out);
