#include "grade/rubric/rubric_fields.h"

#include <string.h>

#include "base/memory.h"

enum type { ANY, STRING, BOOLEAN, NUMBER, INTEGER, TABLE, LIST };

/* Every key of gamebox-rubric(5). */
static const struct key {
    const char *name;
    enum type type;
    unsigned scopes;
    double min, max;
    unsigned inner_scope; /* if not 0, the value may be a table of these keys */
} schema[] = {
    {"game", STRING, IN_RUBRIC},
    {"title", STRING, IN_RUBRIC},
    {"file", STRING, IN_RUBRIC},
    {"patience", INTEGER, IN_RUBRIC, .max = RUBRIC_TRIALS_MAX},
    {"tests", LIST, IN_RUBRIC},
    {"name", STRING, IN_TEST},
    {"points", NUMBER, IN_TEST, .max = 1e6},
    {"hidden", BOOLEAN, IN_TEST},
    {"full", NUMBER, IN_TEST, .min = 0.01, .max = 1},
    {"rules", TABLE, IN_RUBRIC | IN_TEST},
    {"limits", TABLE, IN_RUBRIC | IN_TEST, .inner_scope = IN_LIMITS},
    {"steps", INTEGER, IN_LIMITS, .min = 1, .max = 1e12},
    {"game_steps", INTEGER, IN_LIMITS, .max = 1e12},
    {"load_steps", INTEGER, IN_LIMITS, .max = 1e12},
    {"memory", INTEGER, IN_LIMITS, .min = 1, .max = 256},
    {"opponent", STRING, IN_MATCH_TEST},
    {"games", INTEGER, IN_MATCH_TEST, .min = 1, .max = RUBRIC_TRIALS_MAX},
    {"openings", LIST, IN_MATCH_TEST},
    {"goal", STRING, IN_MATCH_TEST | IN_TASK_TEST},
    {"call", STRING, IN_CALL_TEST},
    {"reference", STRING, IN_CALL_TEST},
    {"answers", LIST, IN_CALL_TEST},
    {"any_order", BOOLEAN, IN_CALL_TEST},
    {"cases", LIST, IN_POSITION_TEST | IN_CALL_TEST | IN_TASK_TEST},
    {"accept", ANY, IN_POSITION_CASE},
    {"arguments", LIST, IN_CALL_CASE},
    {"expect", ANY, IN_CALL_CASE},
    {"calls", INTEGER, IN_CALL_CASE | IN_TASK_CASE, .max = UINT32_MAX, .inner_scope = IN_CALLS},
    {"min", INTEGER, IN_CALLS, .max = UINT32_MAX},
    {"max", INTEGER, IN_CALLS, .max = UINT32_MAX},
    {"position", ANY, IN_CASE_OF_GAME},
    {"opening", INTEGER, IN_MATCH_TEST | IN_CASE_OF_GAME, .max = 10000},
    {"question", ANY, IN_CASE_OF_TASK},
    {"pose", ANY, IN_CASE_OF_TASK},
    {"count", INTEGER, IN_CASE_OF_GAME | IN_CASE_OF_TASK, .min = 1, .max = RUBRIC_TRIALS_MAX},
};

static bool check_value(const struct key *key, const struct value *value, struct error *error) {
    if (key->inner_scope && value->kind == VALUE_TABLE)
        return field_check_table(value, key->inner_scope, error);
    if (key->type == STRING && value->kind != VALUE_STRING)
        return fail(error, "'%s' must be a string", key->name);
    if (key->type == BOOLEAN && value->kind != VALUE_BOOLEAN)
        return fail(error, "'%s' must be true or false", key->name);
    if (key->type == TABLE && value->kind != VALUE_TABLE)
        return fail(error, "'%s' must be a table", key->name);
    if (key->type == LIST && (!field_is_list(value) || value->count == 0))
        return fail(error, "'%s' must be a list in braces, with at least one item", key->name);
    if (key->type != NUMBER && key->type != INTEGER)
        return true;
    if (value->kind != VALUE_NUMBER || !(value->number >= key->min && value->number <= key->max))
        return fail(error, "'%s' must be a number from %.15g to %.15g", key->name, key->min,
                    key->max);
    if (key->type == INTEGER && (double)(uint64_t)value->number != value->number)
        return fail(error, "'%s' must be a whole number", key->name);
    return true;
}

static bool check_field(const struct value_field *field, unsigned scopes, struct error *error) {
    const char *name = text_string(&field->key.string);
    for (size_t i = 0; i < COUNT_OF(schema); i++)
        if (schema[i].scopes & scopes && strcmp(schema[i].name, name) == 0)
            return check_value(&schema[i], &field->value, error);
    struct text valid = {0};
    for (size_t i = 0; i < COUNT_OF(schema); i++)
        if (schema[i].scopes & scopes)
            text_printf(&valid, "%s%s", valid.length ? ", " : "", schema[i].name);
    if (field->key.kind == VALUE_STRING)
        error_set(error, "'%.40s' is not a valid key here: the keys are %s", name, valid.bytes);
    else
        error_set(error, "a value has no key: the keys are %s", valid.bytes);
    text_free(&valid);
    return false;
}

bool field_check_table(const struct value *table, unsigned scopes, struct error *error) {
    for (size_t i = 0; i < table->count; i++)
        if (!check_field(&table->fields[i], scopes, error))
            return false;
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

bool field_is_list(const struct value *value) {
    for (size_t i = 0; i < value->count; i++) {
        const struct value *key = &value->fields[i].key;
        if (key->kind != VALUE_NUMBER || key->number != (double)i + 1)
            return false;
    }
    return value->kind == VALUE_TABLE;
}

void field_add_text(const struct value *value, struct text *out) {
    if (value->kind == VALUE_STRING)
        text_add(out, text_string(&value->string));
    else
        value_write(value, out);
}
