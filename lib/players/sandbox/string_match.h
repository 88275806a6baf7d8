/* string.find, match, gmatch and gsub, as Lua's manual specifies them, built on pattern.h. */
#pragma once

#include <lua.h>

int string_match_find(lua_State *lua);
int string_match_match(lua_State *lua);
int string_match_gmatch(lua_State *lua);
int string_match_gsub(lua_State *lua);
