/* The process that runs one script, for one game or one question. */
#pragma once

#include <lua.h>

/* Locks itself down, and obeys the host on CHANNEL_SOCKET until that closes. */
_Noreturn void guest_run(lua_State *lua);
