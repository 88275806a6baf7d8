/* The guest's end of the protocol: requests, the log, replies and failure reports. */
#pragma once

#include <lua.h>

#include "players/bindings/object.h"
#include "players/protocol.h"

enum { CHANNEL_SOCKET = 3 };

/* The next reply, apart from its ending. */
extern struct protocol_reply channel_reply;

/* Each of these exits if the host has gone. */
struct protocol_message channel_receive(void);
void channel_send(enum message_kind kind, const void *bytes, size_t length);

/* Sets aside room for prints and notes. `game_class` is NULL unless the script is given a game. */
void channel_open(const struct limits *limits, const struct object_class *game_class);

/* Each keeps its text until the next reply, and drops what is past the limit on printing. */
void channel_log(const char *bytes, size_t length);
void channel_note(const char *bytes, size_t length); /* adds a newline */

/* Sends the log and the reply. Exits after any ending but END_NORMAL, because a script could catch
 * a Lua error. A signal handler may call this. */
void channel_finish(enum ending ending, const void *result, size_t length);

/* Reports a failure at the Lua thread's current line, with a traceback, and exits. `lua` may be
 * NULL. */
_Noreturn void channel_fail(lua_State *lua, enum ending ending, const char *format, ...)
    PRINTF_LIKE(3);

/* The same, for a cause that may hold any bytes or start with its own file and line. */
_Noreturn void channel_fail_with(lua_State *lua, enum ending ending, const char *cause,
                                 size_t length);
