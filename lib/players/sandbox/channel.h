/* The guest's end of the wire: its orders, its log, and its last words. */
#pragma once

#include <lua.h>

#include "players/protocol.h"

enum { CHANNEL_SOCKET = 3 };

/* What the next outcome will say, apart from its ending. */
extern struct outcome channel_outcome;

/* Each of these ends the process if the host has gone. */
struct message channel_receive(void);
void channel_send(enum message_kind kind, const void *bytes, size_t length);
void channel_check(void);

void channel_log(const char *bytes, size_t length); /* what is past LOG_MAX is dropped */

/* Sends the log and the outcome. After any ending but END_NORMAL the process ends: a Lua error
 * could be caught by the script, but this cannot. A signal handler may call it. */
void channel_finish(enum ending ending, const void *result, size_t length);

/* Ends with a fault, at the file and line where that thread stands; it may be NULL. */
_Noreturn void channel_fail(lua_State *lua, enum ending ending, const char *format, ...)
    PRINTF_LIKE(3);

/* The same, for a cause that may hold any bytes, or name its own file and line. */
_Noreturn void channel_fail_with(lua_State *lua, enum ending ending, const char *cause,
                                 size_t length);
