/* Hints for beginners' common errors, where Lua's own message does not say what to do. */
#pragma once

#include <lua.h>

#include "base/text.h"

/* Appends ": " and a hint, if one applies. It inspects the function that failed, so call it from
 * the message handler. */
void error_hints_add(lua_State *lua, struct text *message);
