#include "core/remarks.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"

enum { TAB_STOP = 8 };

const char *const remark_keys[] = {"print", "note", NULL};

static void append(struct remarks *remarks, struct remark remark, const char *line) {
    remarks->items = reserve(remarks->items, &remarks->capacity, remarks->count + 1, sizeof remark);
    remark.line = duplicate_string(line);
    remarks->items[remarks->count++] = remark;
}

/* Expands tabs, which `print` puts between values, and drops trailing spaces, as a record does. */
static void clean_line(const char *bytes, size_t length, struct text *line) {
    while (length && bytes[length - 1] && strchr(" \t\r", bytes[length - 1]))
        length--;
    for (const char *tab; (tab = memchr(bytes, '\t', length)); bytes = tab + 1) {
        text_add_printable(line, bytes, tab - bytes, "");
        text_repeat(line, ' ', TAB_STOP - line->length % TAB_STOP);
        length -= tab + 1 - bytes;
    }
    text_add_printable(line, bytes, length, "");
}

void remarks_add(struct remarks *remarks, struct remark source, const char *bytes, size_t length) {
    struct text line = {0};
    for (size_t start = 0, end; start < length; start = end + 1) {
        const char *newline = memchr(bytes + start, '\n', length - start);
        end = newline ? (size_t)(newline - bytes) : length;
        text_truncate(&line, 0);
        clean_line(bytes + start, end - start, &line);
        append(remarks, source, text_string(&line));
    }
    text_free(&line);
}

/* How many remarks belong to moves before this one. */
static size_t count_before(const struct remarks *remarks, size_t move) {
    size_t low = 0, high = remarks->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (remarks->items[middle].move < move)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct remark *remarks_of_move(const struct remarks *remarks, size_t move, size_t *count) {
    const size_t first = count_before(remarks, move);
    *count = count_before(remarks, move + 1) - first;
    return *count ? &remarks->items[first] : NULL;
}

void remarks_truncate(struct remarks *remarks, size_t last_move) {
    while (remarks->count && remarks->items[remarks->count - 1].move > last_move)
        free(remarks->items[--remarks->count].line);
}

struct remarks remarks_copy(const struct remarks *remarks) {
    struct remarks copy = {0};
    for (size_t i = 0; i < remarks->count; i++)
        append(&copy, remarks->items[i], remarks->items[i].line);
    return copy;
}

void remarks_free(struct remarks *remarks) {
    remarks_truncate(remarks, 0);
    free(remarks->items);
    *remarks = (struct remarks){0};
}

void remark_write(const struct remark *remark, struct text *out) {
    text_printf(out, "move %zu, player %d:%s%s", remark->move, remark->player,
                *remark->line ? " " : "", remark->line);
}

static bool scan_labelled(const char **cursor, const char *label, uint64_t most, uint64_t *number) {
    if (!starts_with(*cursor, label))
        return false;
    *cursor += strlen(label);
    return scan_number(cursor, most, number) && *number > 0;
}

bool remarks_read(struct remarks *remarks, const char *key, const char *value) {
    const int kind = find_word(key, remark_keys);
    uint64_t move, player;
    if (kind < 0 || !scan_labelled(&value, "move ", UINT32_MAX, &move))
        return false;
    if (!scan_labelled(&value, ", player ", 2, &player) || *value != ':')
        return false;
    if (remarks->count && move < remarks->items[remarks->count - 1].move)
        return false;
    value += value[1] == ' ' ? 2 : 1;
    const struct remark source = {.kind = kind, .move = move, .player = (int)player};
    remarks_add(remarks, source, value, strlen(value));
    if (!*value)
        append(remarks, source, "");
    return true;
}
