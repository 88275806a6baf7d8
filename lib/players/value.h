/* Plain data: the arguments and results of a script's function. A zeroed value is nil. */
#pragma once

#include "base/text.h"

enum { VALUE_DEPTH_MAX = 16, VALUE_BYTES_MAX = 1 << 20, VALUE_RESULTS_MAX = 4 };

enum value_kind { VALUE_NIL, VALUE_BOOLEAN, VALUE_NUMBER, VALUE_STRING, VALUE_TABLE };

struct value {
    enum value_kind kind;
    bool boolean;
    double number; /* a whole number reaches Lua as an integer */
    struct text string;
    struct value_field *fields; /* sorted by key, so a list's items come first and in order */
    size_t count;
};

struct value_field {
    struct value key, value;
};

struct lua_State;

/* Copies the value at that index of a Lua stack, without running metamethods. Fails if the value is
 * not plain data, or exceeds the limits above. */
bool value_from_lua(struct lua_State *lua, int index, struct value *out, struct error *error);
void value_push(struct lua_State *lua, const struct value *value);

int value_compare(const struct value *a, const struct value *b); /* deep, like strcmp */
void value_write(const struct value *value, struct text *out);   /* as printable Lua source */
void value_free(struct value *value);

/* Serialises for another process on this machine. Unpacking trusts nothing, and advances *at. */
void value_pack(const struct value *value, struct text *out);
bool value_unpack(const char **at, const char *end, struct value *out);
