/* The instruments of an inspector: a second guest, which is given the same requests as a player's
 * own guest, and whose moves are ignored. Hooks and proxies grow Lua's stack and heap, so in the
 * player's own guest they would change its steps. */
#pragma once

#include <lua.h>

#include "players/protocol.h"

/* Hooks the script's returns and, for a profile, each instruction. Call it before loading. */
void inspector_start(enum inspection inspection);

/* Replaces the table of options on top of the stack by one that reports each read. */
void inspector_watch_options(lua_State *lua);

/* The `return` that ran last. Its number is 0 if there is none, or this is no inspector. */
const struct protocol_line *inspector_last_return(void);

/* Sends MESSAGE_PROFILE, if there is a profile. A signal handler may call this. */
void inspector_send_profile(uint64_t steps);
