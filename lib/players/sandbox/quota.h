/* Enforces a guest's limits on steps, memory and time, through the counters of bindings/meter.h. */
#pragma once

#include "core/player.h"
#include "players/bindings/meter.h"

enum { HOOK_PERIOD = 100 }; /* Lua instructions between calls of the count hook */

/* A Lua state whose heap is the same in every run. NULL if this Lua cannot be deterministic. */
lua_State *quota_new_state(struct error *error);

/* Replaces the backup clock's seconds, if this is a valid number of them. Accepts NULL. */
void quota_set_clock(const char *seconds);

/* Puts the limits in force, and picks the date from the seed. False if memory cannot be mapped. */
bool quota_start(const struct limits *limits, uint64_t seed);

/* From the next quota_begin, counts instructions `period` at a time, and calls the hook before each
 * count and at each return. */
void quota_add_hook(lua_Hook hook, int period);

/* Loading the main file, and each request after that, has its own allowance of steps. */
void quota_begin(lua_State *lua, bool loading);
void quota_end(lua_State *lua);

/* The virtual clocks, which advance with steps: the time of day, and the seconds of CPU time. */
int64_t quota_time(void);
double quota_seconds(void);
