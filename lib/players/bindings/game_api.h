/* The `game` object that a script is given, for any game. gamebox-lua(7) describes its methods. */
#pragma once

#include "core/game.h"
#include "players/bindings/object.h"

/* One game, registered in one Lua state. A state may hold any number of these. */
struct game_api {
    struct object_class class;
    const struct game *game;
    struct rng chance;   /* resolves chance moves in the script's own copies */
    int metatable;       /* a reference in Lua's registry */
    struct text diagram; /* scratch space, kept here because a Lua error would leak a local */
};

/* Initialises *api, which must stay at that address while the Lua state is in use. */
void game_api_open(lua_State *lua, struct game_api *api, const struct game *game,
                   struct rng chance);

void game_api_push(lua_State *lua, struct game_api *api, const void *state);

/* Converts a Lua value to a legal move. Otherwise the error is "'z9', which is not ...". */
bool game_api_to_move(lua_State *lua, int index, const struct game *game, const void *state,
                      int *move, struct error *error);
