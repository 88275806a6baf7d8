/* All that the bindings need from the program that embeds them: counters for a script's work, and
 * callbacks. By default there are no limits; the sandbox sets them (sandbox/quota.h).
 * A step is one Lua instruction, and work done in C is charged at about the same rate. */
#pragma once

#include <lua.h>
#include <stdint.h>

enum { BYTES_PER_STEP = 32 }; /* allocated, copied or scanned */

extern struct meter {
    uint64_t steps;
    uint64_t check_after;                 /* check_limits is called once `steps` passes this */
    size_t bytes;                         /* of memory in use, including garbage */
    uint64_t calls;                       /* of game:play, or of a task's counted queries */
    void (*check_limits)(lua_State *lua); /* does not return if a limit has been passed */
    uint64_t move_start, move_end;        /* this move's allowance, as values of `steps` */
    int32_t *trail;                       /* the first argument of each counted query */
    size_t trail_capacity;                /* 0 if no trail is kept */
    void (*note)(const char *bytes, size_t length); /* takes game:note's text; may be NULL */
} meter;

static inline void meter_charge(lua_State *lua, uint64_t steps) {
    meter.steps += steps;
    if (meter.steps > meter.check_after)
        meter.check_limits(lua);
}
