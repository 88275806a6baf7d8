/* The guest's Lua heap. Its allocator is deterministic and its address is fixed, as far as Lua can
 * tell, so printed addresses and the order of `pairs` are the same in every run. */
#pragma once

#include <lua.h>
#include <stdint.h>

#include "base/error.h"

/* Grows the arena to at least that size. Pages cost nothing until they are touched. */
bool arena_reserve(size_t size);

/* The address to show to a script, which does not depend on where the arena really lies. */
uintptr_t arena_visible_address(const void *pointer);

/* As realloc, given the old size: a NULL block allocates, and a size of 0 frees. NULL when the
 * arena is full. */
void *arena_resize(void *block, size_t old_size, size_t size);

/* As lua_newstate, but with a fixed seed for the string hash, on which the order of `pairs` depends
 * too. NULL if the seed cannot be found in this Lua. */
lua_State *hash_seed_new_state(lua_Alloc allocator, struct error *error);
