/* What to do about a beginner's usual errors, where Lua's own message does not say. */
#pragma once

#include <lua.h>

#include "base/text.h"

/* Adds ": " and the advice to the error's message, if there is any. It looks at the function that
 * failed, so call it from the message handler. */
void advice_add(lua_State *lua, struct text *message);
