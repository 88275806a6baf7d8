/* Lua's standard library as a script sees it: complete where that is safe, and charged in steps. */
#pragma once

#include <lua.h>

void library_open(lua_State *lua);

/* Compiles a file's source and leaves it on the stack, or raises its syntax error. */
void library_compile(lua_State *lua, const char *name, const char *source, size_t length);
