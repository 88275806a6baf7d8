/* What players printed or noted while they chose their moves. A record keeps these remarks. */
#pragma once

#include "base/text.h"

enum remark_kind { REMARK_PRINT, REMARK_NOTE };

extern const char *const remark_keys[]; /* by kind: "print", "note", then NULL */

struct remark {
    enum remark_kind kind;
    size_t move; /* counted from 1; one past the record's last move if the player then forfeited */
    int player;
    char *line; /* valid UTF-8 without control characters. A user wrote it, so escape it. */
};

/* In order of move. A zeroed list is empty. */
struct remarks {
    struct remark *items;
    size_t count, capacity;
};

/* Adds a remark like `source` for each line of the bytes, which may be anything. */
void remarks_add(struct remarks *remarks, struct remark source, const char *bytes, size_t length);

/* The first of a move's remarks, which are adjacent. Sets *count, which may be 0. */
const struct remark *remarks_of_move(const struct remarks *remarks, size_t move, size_t *count);

void remarks_truncate(struct remarks *remarks, size_t last_move); /* drops those of later moves */
struct remarks remarks_copy(const struct remarks *remarks);
void remarks_free(struct remarks *remarks);

/* A remark as the value of a record's field: "move 12, player 1: the line". */
void remark_write(const struct remark *remark, struct text *out);

/* Adds the field if it is such a remark, and is not of an earlier move than the last one added. */
bool remarks_read(struct remarks *remarks, const char *key, const char *value);
