/* The guest's Lua heap. It lies at a fixed address and is handed out in a fixed order, so that the
 * addresses which a script can see, and the order of pairs that they cause, always repeat. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Makes the arena at least that large. */
bool arena_reserve(size_t size);

/* As realloc, given the old size: a NULL block is a new one, and a size of 0 frees. NULL when the
 * arena is full. */
void *arena_resize(void *block, size_t old_size, size_t size);
