/* Charges steps for the work done by Lua's library functions. */
#pragma once

#include <lua.h>

/* Wraps each C function in the table on top of the stack; `prefix` is like "string.". A wrapper is
 * a closure in the arena, so its address is the same in every run, unlike a C function's. */
void step_costs_wrap_table(lua_State *lua, const char *prefix);

/* Makes pairs, ipairs and utf8.codes return wrapped iterators. Call it before wrapping them. */
void step_costs_wrap_iterators(lua_State *lua);
