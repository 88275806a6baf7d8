/* string.find, match, gmatch and gsub, as Lua's manual has them, on the matcher of pattern.h. */
#pragma once

#include <lua.h>

int matching_find(lua_State *lua);
int matching_match(lua_State *lua);
int matching_gmatch(lua_State *lua);
int matching_gsub(lua_State *lua);
