/* Reads the keys of a rubric's tables. An absent key leaves its target as it was. */
#pragma once

#include "players/value.h"

/* Each takes a NULL table as an empty one. */
const struct value *key_get(const struct value *table, const char *key); /* NULL if it is absent */

/* Refuses a key that is in none of the NULL-ended lists, as a misspelling would change grades. */
bool keys_check(const struct value *table, const char *const *const *lists, struct error *error);

bool key_string(const struct value *table, const char *key, const char **out, struct error *error);
bool key_flag(const struct value *table, const char *key, bool *out, struct error *error);
bool key_decimal(const struct value *table, const char *key, double min, double max, double *out,
                 struct error *error);
bool key_number(const struct value *table, const char *key, uint64_t min, uint64_t max,
                uint64_t *out, struct error *error);
bool key_table(const struct value *table, const char *key, const struct value **out,
               struct error *error);
bool key_list(const struct value *table, const char *key, const struct value **out,
              struct error *error); /* not an empty one */

bool value_is_list(const struct value *datum);

/* Adds a string as it is, and anything else as Lua would write it. */
void value_add_plainly(const struct value *datum, struct text *out);
