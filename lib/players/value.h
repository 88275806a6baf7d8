/* Plain data, as it goes into and comes out of a script's function. {0} is nil. */
#pragma once

#include "base/text.h"

enum { DATUM_DEPTH_MAX = 16, DATUM_BYTES_MAX = 1 << 20 };

enum datum_kind { DATUM_NIL, DATUM_BOOLEAN, DATUM_NUMBER, DATUM_STRING, DATUM_TABLE };

struct datum {
    enum datum_kind kind;
    bool boolean;
    double number; /* a whole one reaches Lua as an integer */
    struct text string;
    struct datum_field *fields; /* sorted by key, so a list's items come first and in order */
    size_t count;
};

struct datum_field {
    struct datum key, value;
};

struct lua_State;

/* Copies the value at that index of a Lua stack, running no metamethod. Fails on what is not plain
 * data, or is past the limits above. */
bool datum_from_lua(struct lua_State *lua, int index, struct datum *out, struct error *error);
void datum_push(struct lua_State *lua, const struct datum *datum);

int datum_compare(const struct datum *a, const struct datum *b); /* as strcmp does; deep */
void datum_write(const struct datum *datum, struct text *out);   /* as printable Lua source */
void datum_free(struct datum *datum);

/* As bytes for another process on this machine. Unpacking trusts nothing, and steps *at on. */
void datum_pack(const struct datum *datum, struct text *out);
bool datum_unpack(const char **at, const char *end, struct datum *out);
