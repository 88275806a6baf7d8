/* Where a script stands: the lines on its call stack, and the position that its search is in. */
#pragma once

#include "players/bindings/object.h"
#include "players/protocol.h"

/* Advances *level to the next stack frame whose function is in one of the script's files. */
bool traceback_next_frame(lua_State *lua, int *level, lua_Debug *frame);

/* The current line of a frame that traceback_next_frame found. */
struct protocol_line traceback_line(lua_State *lua, lua_Debug *frame);

/* Sends MESSAGE_TRACEBACK and, if a game of that class (may be NULL) has had moves played on it,
 * MESSAGE_SEARCH. It allocates nothing in Lua's heap. */
void traceback_send(lua_State *lua, const struct object_class *game_class);
