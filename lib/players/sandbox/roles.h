/* The two roles of a process that gamebox-sandbox starts. Descriptor 3 is its socket to the tool.
 */
#pragma once

#include <lua.h>

#include "players/program.h"

/* Runs one script, for one game or one question, until the socket closes. */
_Noreturn void guest_run(lua_State *lua);

/* Runs one external program on descriptors 0 to 2, under its limits, and reports how it ended.
 * Everything that the program started is killed when the tool disconnects or dies. */
void supervisor_run(const struct program *program);
