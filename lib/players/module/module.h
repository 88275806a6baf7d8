/* The module `gamebox`, for an ordinary Lua interpreter: see gamebox-module(7). A Lua error skips
 * C's clean-up, so whatever needs freeing lives in a userdata, or is freed before the error. */
#pragma once

#include <lauxlib.h>

#include "players/bindings/game_api.h"

/* How a game of the module began: the userdata that its objects keep alive. */
struct module_origin {
    struct game_origin shared;
    struct rules rules;
    uint64_t seed;
    void *start; /* the first state, which is stored after the moves */
    int moves[]; /* from there to the game that gamebox.new returned */
};

/* The game at that argument, or NULL for any other value. */
const struct game_object *module_test_game(lua_State *lua, int index);

/* Raises an error unless that argument is absent, or a table with no keys but `keys`, which end
 * with NULL. A misspelt option would otherwise be ignored. */
void module_check_keys(lua_State *lua, int index, const char *const keys[]);

/* The `seed` of the table of options at that argument, if there is one; otherwise a fresh seed. */
uint64_t module_seed(lua_State *lua, int index);

/* Pushes a zeroed userdata which `finalise` (may be NULL) frees when it is garbage. */
void *module_push_box(lua_State *lua, size_t size, lua_CFunction finalise);

/* The zeroed block that this Lua state keeps for `key`. Sets *is_new when it is first made. */
void *module_singleton(lua_State *lua, const void *key, size_t size, lua_CFunction finalise,
                       bool *is_new);

/* Raises the error that there is no such game or task, and lists those of `kinds`. */
int module_refuse_name(lua_State *lua, const char *noun, unsigned kinds);

int module_player(lua_State *lua); /* gamebox.player */
int module_task(lua_State *lua);   /* gamebox.task */

__attribute__((visibility("default"))) int luaopen_gamebox(lua_State *lua);
