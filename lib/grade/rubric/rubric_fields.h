/* Reads the keys of a rubric's tables. An absent key leaves its target as it was. */
#pragma once

#include "players/value.h"

/* Each takes a NULL table as an empty one. */
const struct datum *key_get(const struct datum *table, const char *key); /* NULL if it is absent */

/* Refuses a key that is in none of the NULL-ended lists, as a misspelling would change grades. */
bool keys_check(const struct datum *table, const char *const *const *lists, struct error *error);

bool key_string(const struct datum *table, const char *key, const char **out, struct error *error);
bool key_flag(const struct datum *table, const char *key, bool *out, struct error *error);
bool key_decimal(const struct datum *table, const char *key, double min, double max, double *out,
                 struct error *error);
bool key_number(const struct datum *table, const char *key, uint64_t min, uint64_t max,
                uint64_t *out, struct error *error);
bool key_table(const struct datum *table, const char *key, const struct datum **out,
               struct error *error);
bool key_list(const struct datum *table, const char *key, const struct datum **out,
              struct error *error); /* not an empty one */

bool datum_is_list(const struct datum *datum);

/* Adds a string as it is, and anything else as Lua would write it. */
void datum_add_plainly(const struct datum *datum, struct text *out);
