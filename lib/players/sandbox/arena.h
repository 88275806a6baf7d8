/* The guest's Lua heap. It has a fixed address and a deterministic allocator, so the addresses that
 * a script can see, and the order of `pairs` that depends on them, are the same in every run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Grows the arena to at least that size. Pages cost nothing until they are touched. */
bool arena_reserve(size_t size);

/* As realloc, given the old size: a NULL block allocates, and a size of 0 frees. NULL when the
 * arena is full. */
void *arena_resize(void *block, size_t old_size, size_t size);
