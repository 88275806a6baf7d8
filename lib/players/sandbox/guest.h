/* The process that runs one script, for one game or one question. */
#pragma once

#include <lua.h>

/* Locks this process down, and handles the host's requests until CHANNEL_SOCKET closes. */
_Noreturn void guest_run(lua_State *lua);
