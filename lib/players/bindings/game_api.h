/* The `game` that a script is given, for any game. gamebox-lua(7) describes its methods. */
#pragma once

#include <lua.h>

#include "core/game.h"

/* The stream resolves chance in the script's own copies. */
void game_api_open(lua_State *lua, const struct game *played, struct rng stream);

void game_api_push(lua_State *lua, const void *state);

/* The legal move that the Lua value stands for. Else the error is "'z9', which is not ...". */
bool game_api_to_move(lua_State *lua, int index, const void *state, int *move, struct error *error);
