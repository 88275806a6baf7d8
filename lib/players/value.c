#include "players/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* The numbers that can be places in a list come first, and NaN last. */
static int compare_numbers(double a, double b) {
    const int rank_a = isnan(a) ? 2 : a < 1, rank_b = isnan(b) ? 2 : b < 1;
    return rank_a != rank_b ? ORDER(rank_a, rank_b) : ORDER(a, b);
}

static int compare_strings(const struct text *a, const struct text *b) {
    const int order = memcmp(text_string(a), text_string(b), MIN(a->length, b->length));
    return order ? order : ORDER(a->length, b->length);
}

static int compare_tables(const struct value *a, const struct value *b) {
    for (size_t i = 0; i < MIN(a->count, b->count); i++) {
        int order = value_compare(&a->fields[i].key, &b->fields[i].key);
        if (order || (order = value_compare(&a->fields[i].value, &b->fields[i].value)))
            return order;
    }
    return ORDER(a->count, b->count);
}

int value_compare(const struct value *a, const struct value *b) {
    if (a->kind != b->kind)
        return a->kind == VALUE_NUMBER ? -1 : b->kind == VALUE_NUMBER ? 1 : ORDER(a->kind, b->kind);
    switch (a->kind) {
    case VALUE_BOOLEAN:
        return ORDER(a->boolean, b->boolean);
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
    for (size_t i = 0; i < string->length;) {
        const size_t plain = strcspn(string->bytes + i, "\"\\");
        text_add_printable(out, string->bytes + i, plain, "");
        i += plain;
        if (i < string->length && string->bytes[i++])
            text_printf(out, "\\%c", string->bytes[i - 1]);
        else if (i > 0 && string->bytes[i - 1] == '\0')
            text_add(out, "\\x00");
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

void value_write(const struct value *datum, struct text *out) {
    if (datum->kind == VALUE_NIL)
        text_add(out, "nil");
    else if (datum->kind == VALUE_BOOLEAN)
        text_add(out, datum->boolean ? "true" : "false");
    else if (datum->kind == VALUE_STRING)
        write_string(&datum->string, out);
    else if (datum->kind == VALUE_TABLE)
        write_table(datum, out);
    else if (isnan(datum->number))
        text_add(out, "0/0");
    else if (isinf(datum->number))
        text_add(out, datum->number > 0 ? "math.huge" : "-math.huge");
    else
        text_printf(out, "%.16g", datum->number);
}

void value_free(struct value *datum) {
    for (size_t i = 0; i < datum->count; i++) {
        value_free(&datum->fields[i].key);
        value_free(&datum->fields[i].value);
    }
    free(datum->fields);
    text_free(&datum->string);
    *datum = (struct value){0};
}

/* Each packed datum starts with this. A string's bytes or a table's fields follow. */
struct head {
    uint32_t kind, size; /* a boolean's size is its truth */
    double number;
};

void value_pack(const struct value *datum, struct text *out) {
    const size_t size = datum->boolean + datum->string.length + datum->count;
    const struct head head = {datum->kind, (uint32_t)size, datum->number};
    text_add_bytes(out, &head, sizeof head);
    text_add_bytes(out, text_string(&datum->string), datum->string.length);
    for (size_t i = 0; i < datum->count; i++) {
        value_pack(&datum->fields[i].key, out);
        value_pack(&datum->fields[i].value, out);
    }
}

static bool unpack(const char **at, const char *end, int depth, struct value *out) {
    struct head head;
    if ((size_t)(end - *at) < sizeof head)
        return false;
    memcpy(&head, *at, sizeof head);
    *at += sizeof head;
    const size_t left = end - *at;
    out->kind = MIN(head.kind, VALUE_TABLE);
    out->boolean = head.kind == VALUE_BOOLEAN && head.size;
    out->number = head.number;
    if (head.kind == VALUE_STRING) {
        if (head.size > left)
            return false;
        text_add_bytes(&out->string, *at, head.size);
        *at += head.size;
    }
    if (head.kind != VALUE_TABLE)
        return head.kind < VALUE_TABLE;
    if (depth == VALUE_DEPTH_MAX || head.size > left / (2 * sizeof head))
        return false;
    out->fields = allocate(head.size + 1, sizeof *out->fields);
    while (out->count < head.size) {
        struct value_field *field = &out->fields[out->count++];
        if (!unpack(at, end, depth + 1, &field->key) || !unpack(at, end, depth + 1, &field->value))
            return false;
    }
    return true;
}

bool value_unpack(const char **at, const char *end, struct value *out) {
    *out = (struct value){0};
    const bool good = unpack(at, end, 0, out);
    if (!good)
        value_free(out);
    return good;
}
