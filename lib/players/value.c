#include "players/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Numbers that can be list indexes sort first, and NaN last. */
static int compare_numbers(double a, double b) {
    const int rank_a = isnan(a) ? 2 : a < 1, rank_b = isnan(b) ? 2 : b < 1;
    return rank_a != rank_b ? COMPARE(rank_a, rank_b) : COMPARE(a, b);
}

static int compare_strings(const struct text *a, const struct text *b) {
    const int order = memcmp(text_string(a), text_string(b), MIN(a->length, b->length));
    return order ? order : COMPARE(a->length, b->length);
}

static int compare_tables(const struct value *a, const struct value *b) {
    for (size_t i = 0; i < MIN(a->count, b->count); i++) {
        int order = value_compare(&a->fields[i].key, &b->fields[i].key);
        if (order == 0)
            order = value_compare(&a->fields[i].value, &b->fields[i].value);
        if (order != 0)
            return order;
    }
    return COMPARE(a->count, b->count);
}

int value_compare(const struct value *a, const struct value *b) {
    if ((a->kind == VALUE_NUMBER) != (b->kind == VALUE_NUMBER))
        return a->kind == VALUE_NUMBER ? -1 : 1;
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    switch (a->kind) {
    case VALUE_BOOLEAN:
        return COMPARE(a->boolean, b->boolean);
    case VALUE_NUMBER:
        return compare_numbers(a->number, b->number);
    case VALUE_STRING:
        return compare_strings(&a->string, &b->string);
    case VALUE_TABLE:
        return compare_tables(a, b);
    default:
        return 0;
    }
}

static void write_string(const struct text *string, struct text *out) {
    text_add_char(out, '"');
    for (size_t i = 0; i < string->length; i++) {
        const size_t plain = strcspn(string->bytes + i, "\"\\");
        text_add_printable(out, string->bytes + i, plain, "");
        i += plain;
        if (i < string->length)
            text_printf(out, string->bytes[i] ? "\\%c" : "\\x00", string->bytes[i]);
    }
    text_add_char(out, '"');
}

static void write_table(const struct value *table, struct text *out) {
    size_t listed = 0;
    text_add_char(out, '{');
    for (size_t i = 0; i < table->count; i++) {
        const struct value *key = &table->fields[i].key;
        text_add(out, i ? ", " : "");
        if (key->kind == VALUE_NUMBER && key->number == (double)(listed + 1)) {
            listed++;
        } else {
            text_add_char(out, '[');
            value_write(key, out);
            text_add(out, "] = ");
        }
        value_write(&table->fields[i].value, out);
    }
    text_add_char(out, '}');
}

void value_write(const struct value *value, struct text *out) {
    if (value->kind == VALUE_NIL)
        text_add(out, "nil");
    else if (value->kind == VALUE_BOOLEAN)
        text_add(out, value->boolean ? "true" : "false");
    else if (value->kind == VALUE_STRING)
        write_string(&value->string, out);
    else if (value->kind == VALUE_TABLE)
        write_table(value, out);
    else if (isnan(value->number))
        text_add(out, "0/0");
    else if (isinf(value->number))
        text_add(out, value->number > 0 ? "math.huge" : "-math.huge");
    else
        text_printf(out, "%.16g", value->number);
}

void value_free(struct value *value) {
    for (size_t i = 0; i < value->count; i++) {
        value_free(&value->fields[i].key);
        value_free(&value->fields[i].value);
    }
    free(value->fields);
    text_free(&value->string);
    *value = (struct value){0};
}

/* Starts each packed value. A string's bytes or a table's fields follow. */
struct packed_header {
    uint32_t kind, size; /* a boolean's size is 1 for true and 0 for false */
    double number;
};

void value_pack(const struct value *value, struct text *out) {
    const size_t size = value->boolean + value->string.length + value->count;
    const struct packed_header header = {
        .kind = value->kind, .size = size, .number = value->number};
    text_add_bytes(out, &header, sizeof header);
    text_add_bytes(out, text_string(&value->string), value->string.length);
    for (size_t i = 0; i < value->count; i++) {
        value_pack(&value->fields[i].key, out);
        value_pack(&value->fields[i].value, out);
    }
}

static bool unpack(const char **at, const char *end, int depth, struct value *out) {
    struct packed_header header;
    if ((size_t)(end - *at) < sizeof header)
        return false;
    memcpy(&header, *at, sizeof header);
    *at += sizeof header;
    const size_t left = end - *at;
    out->kind = MIN(header.kind, VALUE_TABLE);
    out->boolean = header.kind == VALUE_BOOLEAN && header.size;
    out->number = header.number;
    if (header.kind == VALUE_STRING) {
        if (header.size > left)
            return false;
        text_add_bytes(&out->string, *at, header.size);
        *at += header.size;
    }
    if (header.kind != VALUE_TABLE)
        return header.kind < VALUE_TABLE;
    if (depth == VALUE_DEPTH_MAX || header.size > left / (2 * sizeof header))
        return false;
    out->fields = allocate(header.size + 1, sizeof *out->fields);
    while (out->count < header.size) {
        struct value_field *field = &out->fields[out->count++];
        if (!unpack(at, end, depth + 1, &field->key) || !unpack(at, end, depth + 1, &field->value))
            return false;
    }
    return true;
}

bool value_unpack(const char **at, const char *end, struct value *out) {
    *out = (struct value){0};
    if (unpack(at, end, 0, out))
        return true;
    value_free(out);
    return false;
}
