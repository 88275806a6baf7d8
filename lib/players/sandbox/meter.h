/* Counts a guest's steps and memory, and ends it at its limits. A step is one Lua instruction; work
 * that is done in C is charged at about the same rate. */
#pragma once

#include <lua.h>

#include "core/player.h"

enum {
    METER_PERIOD = 100, /* instructions between counts */
    LIBRARY_CALL_STEPS = 2,
    BYTES_PER_STEP = 32, /* that are allocated, copied or scanned */
    SOURCE_BYTES_PER_STEP = 2,
    STEPS_PER_SECOND = 10000000, /* as os.clock and os.time tell it */
};

extern struct meter {
    uint64_t steps;
    uint64_t alarm; /* past this, meter_alarm looks at the limits */
    size_t bytes;   /* in use, with any garbage */
} meter;

/* A Lua state whose heap is the same in every run. NULL if this Lua cannot be made to repeat. */
lua_State *meter_new_state(struct error *error);

/* Puts the limits in force. False if there is no room for that much memory. */
bool meter_start(const struct limits *limits);

/* Loading the main file, and each order after it, has an allowance of its own. */
void meter_begin(lua_State *lua, bool loading);
void meter_end(lua_State *lua);
double meter_budget(void); /* the share of it that is left */

/* Ends the guest if it has passed a limit. May collect garbage. */
void meter_alarm(lua_State *lua);

static inline void meter_charge(lua_State *lua, uint64_t steps) {
    if ((meter.steps += steps) > meter.alarm)
        meter_alarm(lua);
}

/* Ends the guest for lack of memory. */
_Noreturn void meter_out_of_memory(lua_State *lua);

/* The time of day that the guest sees, and the seconds that it has run: both are told by steps. */
int64_t meter_time(void);
double meter_seconds(void);
void meter_set_date(uint64_t seed);
