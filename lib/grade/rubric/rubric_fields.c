#include "grade/rubric/rubric_fields.h"

#include <string.h>

const struct value *key_get(const struct value *table, const char *key) {
    for (size_t i = 0; table && i < table->count; i++)
        if (table->fields[i].key.kind == VALUE_STRING &&
            strcmp(text_string(&table->fields[i].key.string), key) == 0)
            return &table->fields[i].value;
    return NULL;
}

static bool is_listed(const char *key, const char *const *const *lists, struct text *known) {
    for (; *lists; lists++) {
        for (const char *const *name = *lists; *name; name++) {
            if (strcmp(*name, key) == 0)
                return true;
            text_printf(known, "%s%s", known->length ? ", " : "", *name);
        }
    }
    return false;
}

bool keys_check(const struct value *table, const char *const *const *lists, struct error *error) {
    bool good = true;
    for (size_t i = 0; good && table && i < table->count; i++) {
        const struct value *key = &table->fields[i].key;
        struct text known = {0};
        if (!is_listed(text_string(&key->string), lists, &known))
            good = key->kind == VALUE_STRING
                       ? fail(error, "'%.40s' has no meaning here: the keys are %s",
                              text_string(&key->string), text_string(&known))
                       : fail(error, "a value has no key: the keys are %s", text_string(&known));
        text_free(&known);
    }
    return good;
}

static bool is_kind(const struct value *value, enum value_kind kind, const char *key,
                    const char *wanted, struct error *error) {
    return !value || value->kind == kind || fail(error, "'%s' must be %s", key, wanted);
}

bool key_string(const struct value *table, const char *key, const char **out, struct error *error) {
    const struct value *value = key_get(table, key);
    if (!is_kind(value, VALUE_STRING, key, "a string", error))
        return false;
    *out = value ? text_string(&value->string) : *out;
    return true;
}

bool key_flag(const struct value *table, const char *key, bool *out, struct error *error) {
    const struct value *value = key_get(table, key);
    if (!is_kind(value, VALUE_BOOLEAN, key, "true or false", error))
        return false;
    *out = value ? value->boolean : *out;
    return true;
}

bool key_decimal(const struct value *table, const char *key, double min, double max, double *out,
                 struct error *error) {
    const struct value *value = key_get(table, key);
    if (value && (value->kind != VALUE_NUMBER || !(value->number >= min && value->number <= max)))
        return fail(error, "'%s' must be a number from %.15g to %.15g", key, min, max);
    *out = value ? value->number : *out;
    return true;
}

bool key_number(const struct value *table, const char *key, uint64_t min, uint64_t max,
                uint64_t *out, struct error *error) {
    double number = 0;
    if (!key_get(table, key))
        return true;
    if (!key_decimal(table, key, (double)min, (double)max, &number, error))
        return false;
    if ((double)(uint64_t)number != number)
        return fail(error, "'%s' must be a whole number", key);
    *out = (uint64_t)number;
    return true;
}

bool key_table(const struct value *table, const char *key, const struct value **out,
               struct error *error) {
    const struct value *value = key_get(table, key);
    if (!is_kind(value, VALUE_TABLE, key, "a table", error))
        return false;
    *out = value ? value : *out;
    return true;
}

bool key_list(const struct value *table, const char *key, const struct value **out,
              struct error *error) {
    const struct value *value = key_get(table, key);
    if (value && (!value_is_list(value) || value->count == 0))
        return fail(error, "'%s' must be a list in braces, with something in it", key);
    *out = value ? value : *out;
    return true;
}

bool value_is_list(const struct value *datum) {
    for (size_t i = 0; i < datum->count; i++)
        if (datum->fields[i].key.kind != VALUE_NUMBER ||
            datum->fields[i].key.number != (double)i + 1)
            return false;
    return datum->kind == VALUE_TABLE;
}

void value_add_plainly(const struct value *datum, struct text *out) {
    if (datum->kind == VALUE_STRING)
        text_add(out, text_string(&datum->string));
    else
        value_write(datum, out);
}
