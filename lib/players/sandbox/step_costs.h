/* Makes the functions of Lua's libraries pay steps for their work. */
#pragma once

#include <lua.h>

/* Wraps each C function in the table on top of the stack; `prefix` is as in "string.". A wrapper
 * lives in the arena, so its address repeats where that of a bare C function would not. */
void charges_wrap_table(lua_State *lua, const char *prefix);

/* Has pairs, ipairs and utf8.codes return wrapped iterators. Call it before they are wrapped. */
void charges_wrap_iterators(lua_State *lua);
