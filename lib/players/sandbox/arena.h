/* The guest's Lua heap. It has a fixed address and a deterministic allocator, so the addresses that
 * a script can see, and the order of `pairs` that depends on them, are the same in every run. */
#pragma once

#include <lua.h>

#include "base/error.h"

/* Grows the arena to at least that size. Pages cost nothing until they are touched. */
bool arena_reserve(size_t size);

/* As realloc, given the old size: a NULL block allocates, and a size of 0 frees. NULL when the
 * arena is full. */
void *arena_resize(void *block, size_t old_size, size_t size);

/* As lua_newstate, but with a fixed seed for the string hash, on which the order of `pairs` depends
 * too. NULL if the seed cannot be found in this Lua. */
lua_State *hash_seed_new_state(lua_Alloc allocator, struct error *error);
