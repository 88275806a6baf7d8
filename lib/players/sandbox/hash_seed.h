/* Lua hashes strings with a seed that it makes from addresses and the time, and the order of pairs
 * follows that seed. Lua has no call to set it, so it is found in the new state and overwritten. */
#pragma once

#include <lua.h>

#include "base/error.h"

/* As lua_newstate, but with a fixed seed. NULL if the seed cannot be found in this Lua. */
lua_State *hash_seed_new_state(lua_Alloc allocator, struct error *error);
