/* Lua seeds its string hash from addresses and the time, and the order of `pairs` depends on that
 * seed. Lua has no function to set the seed, so this finds it in a new state and overwrites it. */
#pragma once

#include <lua.h>

#include "base/error.h"

/* As lua_newstate, but with a fixed seed. NULL if the seed cannot be found in this Lua. */
lua_State *hash_seed_new_state(lua_Alloc allocator, struct error *error);
