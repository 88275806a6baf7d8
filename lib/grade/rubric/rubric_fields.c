#include "grade/rubric/rubric_fields.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"

const struct field limits_keys[] = {
    {"steps", FIELD_INTEGER, .min = 1, .max = 1e12},
    {"game_steps", FIELD_INTEGER, .max = 1e12},
    {"load_steps", FIELD_INTEGER, .max = 1e12},
    {"memory", FIELD_INTEGER, .min = 1, .max = 256},
    {0},
};
const struct field calls_keys[] = {
    {"min", FIELD_INTEGER, .max = UINT32_MAX},
    {"max", FIELD_INTEGER, .max = UINT32_MAX},
    {"min_ratio", FIELD_NUMBER, .max = 1e6},
    {"max_ratio", FIELD_NUMBER, .max = 1e6},
    {0},
};
const struct field opening_keys[] = {
    {"min", FIELD_INTEGER, .max = RUBRIC_OPENING_MAX},
    {"max", FIELD_INTEGER, .max = RUBRIC_OPENING_MAX, .is_required = true},
    {0},
};

static bool check_value(const struct field *key, const struct value *value, struct error *error) {
    if (key->inner && value->kind == VALUE_TABLE) {
        if (!field_check_table(value, &key->inner, 1, error))
            return false;
        return field_range(value).min <= field_range(value).max ||
               fail(error, "in '%s', 'max' must be at least 'min'", key->name);
    }
    if (key->type == FIELD_STRING && value->kind != VALUE_STRING)
        return fail(error, "'%s' must be a string", key->name);
    if (key->choices)
        return parse_choice(text_string(&value->string), key->choices, &(int){0}, error);
    if (key->type == FIELD_BOOLEAN && value->kind != VALUE_BOOLEAN)
        return fail(error, "'%s' must be true or false", key->name);
    if (key->type == FIELD_TABLE && value->kind != VALUE_TABLE)
        return fail(error, "'%s' must be a table", key->name);
    if (key->type == FIELD_LIST && (!field_is_list(value) || value->count == 0))
        return fail(error, "'%s' must be a list in braces, with at least one item", key->name);
    if (key->type != FIELD_NUMBER && key->type != FIELD_INTEGER)
        return true;
    if (value->kind != VALUE_NUMBER || !(value->number >= key->min && value->number <= key->max))
        return fail(error, "'%s' must be a number from %.15g to %.15g", key->name, key->min,
                    key->max);
    if (key->type == FIELD_INTEGER && (double)(uint64_t)value->number != value->number)
        return fail(error, "'%s' must be a whole number", key->name);
    return true;
}

static bool check_field(const struct value_field *field, const struct field *const *lists,
                        size_t count, struct error *error) {
    const char *name = text_string(&field->key.string);
    struct text valid = {0};
    for (size_t i = 0; i < count; i++) {
        for (const struct field *key = lists[i]; key && key->name; key++) {
            if (strcmp(key->name, name) == 0) {
                text_free(&valid);
                return check_value(key, &field->value, error);
            }
            text_printf(&valid, "%s%s", valid.length ? ", " : "", key->name);
        }
    }
    if (field->key.kind == VALUE_STRING)
        error_set(error, "'%.40s' is not a valid key here: the keys are %s", name, valid.bytes);
    else
        error_set(error, "a value has no key: the keys are %s", valid.bytes);
    text_free(&valid);
    return false;
}

bool field_check_table(const struct value *table, const struct field *const *lists, size_t count,
                       struct error *error) {
    for (size_t i = 0; i < table->count; i++)
        if (!check_field(&table->fields[i], lists, count, error))
            return false;
    for (size_t i = 0; i < count; i++)
        for (const struct field *key = lists[i]; key && key->name; key++)
            if (key->is_required && !field_get(table, key->name))
                return fail(error, "'%s' is required", key->name);
    return true;
}

const struct value *field_get(const struct value *table, const char *key) {
    for (size_t i = 0; table && i < table->count; i++)
        if (strcmp(text_string(&table->fields[i].key.string), key) == 0)
            return &table->fields[i].value;
    return NULL;
}

const char *field_string(const struct value *table, const char *key, const char *fallback) {
    const struct value *value = field_get(table, key);
    return value ? text_string(&value->string) : fallback;
}

double field_number(const struct value *table, const char *key, double fallback) {
    const struct value *value = field_get(table, key);
    return value ? value->number : fallback;
}

uint64_t field_integer(const struct value *table, const char *key, uint64_t fallback) {
    const struct value *value = field_get(table, key);
    return value ? (uint64_t)value->number : fallback;
}

bool field_boolean(const struct value *table, const char *key) {
    const struct value *value = field_get(table, key);
    return value && value->boolean;
}

bool field_is(const struct value *table, const char *key, const char *choice) {
    return strcasecmp(field_string(table, key, ""), choice) == 0;
}

struct range field_range(const struct value *value) {
    if (value && value->kind == VALUE_NUMBER)
        return (struct range){.min = (uint64_t)value->number, .max = (uint64_t)value->number};
    return (struct range){.min = field_integer(value, "min", 0),
                          .max = field_integer(value, "max", UINT64_MAX)};
}

bool field_is_list(const struct value *value) {
    for (size_t i = 0; i < value->count; i++) {
        const struct value *key = &value->fields[i].key;
        if (key->kind != VALUE_NUMBER || key->number != (double)i + 1)
            return false;
    }
    return value->kind == VALUE_TABLE;
}

struct value field_make_string(const char *string) {
    struct value value = {.kind = VALUE_STRING};
    text_add(&value.string, string);
    return value;
}

struct value field_make_number(double number) {
    return (struct value){.kind = VALUE_NUMBER, .number = number};
}

static struct value *add_field(struct value *table, struct value key, struct value item) {
    table->kind = VALUE_TABLE;
    table->fields =
        check_allocation(realloc(table->fields, (table->count + 1) * sizeof *table->fields));
    table->fields[table->count] = (struct value_field){.key = key, .value = item};
    return &table->fields[table->count++].value;
}

struct value *field_set(struct value *table, const char *key, struct value item) {
    return add_field(table, field_make_string(key), item);
}

void field_append(struct value *list, struct value item) {
    add_field(list, field_make_number((double)list->count + 1), item);
}

void field_add_text(const struct value *value, struct text *out) {
    if (value->kind == VALUE_STRING)
        text_add(out, text_string(&value->string));
    else
        value_write(value, out);
}
