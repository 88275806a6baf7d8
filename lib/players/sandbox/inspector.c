#include "players/sandbox/inspector.h"

#include <stdio.h>

#include "base/memory.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/quota.h"
#include "players/sandbox/traceback.h"

enum { PROFILE_SLOTS = 2 * PROFILE_LINES_MAX };

static struct protocol_line last_return;

static struct {
    struct protocol_line *lines; /* in the order that they first ran; NULL for no profile */
    size_t count;
    struct profile_slot {
        const char *source;
        struct protocol_line *line;
    } * slots;                     /* a hash table of the lines, with linear probing */
    struct protocol_line *current; /* of the instruction that is running */
    uint64_t attributed;           /* the count of steps when `current` was last charged */
} profile;

/* Once the table is full, a new line's steps go to the line before it. */
static struct protocol_line *find_line(lua_State *lua, lua_Debug *frame) {
    const uint64_t key = (uintptr_t)frame->source + (uint64_t)frame->currentline;
    for (uint64_t i = mix64(key);; i++) {
        struct profile_slot *slot = &profile.slots[i % PROFILE_SLOTS];
        if (!slot->line && profile.count == PROFILE_LINES_MAX)
            return profile.current;
        if (!slot->line) {
            profile.lines[profile.count] = traceback_line(lua, frame);
            *slot = (struct profile_slot){.source = frame->source,
                                          .line = &profile.lines[profile.count++]};
        }
        if (slot->source == frame->source && slot->line->number == frame->currentline &&
            slot->line->function_line == frame->linedefined)
            return slot->line;
    }
}

/* Every step since an instruction began is that instruction's: its C calls and allocations too. */
static void attribute_steps(uint64_t steps) {
    if (steps < profile.attributed)
        return;
    if (profile.current) /* compiling the main file is no line's work */
        profile.current->steps += steps - profile.attributed;
    profile.attributed = steps;
}

static void on_event(lua_State *lua, lua_Debug *event) {
    lua_Debug frame;
    int level = 0;
    if (event->event == LUA_HOOKCOUNT && !profile.lines)
        return;
    if (!traceback_next_frame(lua, &level, &frame))
        return;
    if (event->event == LUA_HOOKRET) {
        last_return.number = frame.currentline;
        snprintf(last_return.file, sizeof last_return.file, "%s", frame.short_src);
        return;
    }
    attribute_steps(meter.steps);
    profile.current = find_line(lua, &frame);
}

void inspector_start(enum inspection inspection) {
    if (inspection == INSPECT_PROFILE) {
        profile.lines = allocate(PROFILE_LINES_MAX, sizeof *profile.lines);
        profile.slots = allocate(PROFILE_SLOTS, sizeof *profile.slots);
    }
    quota_add_hook(on_event, profile.lines ? 1 : HOOK_PERIOD);
}

const struct protocol_line *inspector_last_return(void) {
    return &last_return;
}

void inspector_send_profile(uint64_t steps) {
    if (!profile.lines)
        return;
    attribute_steps(steps);
    channel_send(MESSAGE_PROFILE, profile.lines, profile.count * sizeof *profile.lines);
}

/* The upvalues of the next functions: the real options, the empty table that the script has in
 * their place, and the library function that is wrapped. */
#define OPTIONS lua_upvalueindex(1)
#define PROXY lua_upvalueindex(2)
#define WRAPPED lua_upvalueindex(3)

/* Reports the option that is named at that index, and moves it into the proxy. */
static void reveal(lua_State *lua, int key) {
    channel_send(MESSAGE_OPTION, lua_tostring(lua, key), lua_rawlen(lua, key));
    lua_pushvalue(lua, key);
    if (lua_rawget(lua, PROXY) == LUA_TNIL) {
        lua_pushvalue(lua, key);
        lua_pushvalue(lua, key);
        lua_rawget(lua, OPTIONS);
        lua_rawset(lua, PROXY);
    }
    lua_pop(lua, 1);
    lua_pushvalue(lua, key);
    lua_pushnil(lua);
    lua_rawset(lua, OPTIONS);
}

static int read_option(lua_State *lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, OPTIONS) != LUA_TNIL)
        reveal(lua, 2);
    return 1;
}

/* Wraps a function that bypasses __index. Given the options, it counts as reading them all. */
static int read_all_options(lua_State *lua) {
    const int count = lua_gettop(lua);
    for (lua_pushnil(lua); lua_rawequal(lua, 1, PROXY) && lua_next(lua, OPTIONS); lua_pop(lua, 1))
        reveal(lua, count + 1);
    lua_settop(lua, count);
    lua_pushvalue(lua, WRAPPED);
    lua_insert(lua, 1);
    lua_call(lua, count, LUA_MULTRET);
    return lua_gettop(lua);
}

void inspector_watch_options(lua_State *lua) {
    static const char *const bypassing[] = {"pairs", "next", "rawget", "setmetatable"};
    const int options = lua_gettop(lua), proxy = options + 1;
    lua_newtable(lua);
    for (size_t i = 0; i < COUNT_OF(bypassing); i++) {
        lua_pushvalue(lua, options);
        lua_pushvalue(lua, proxy);
        lua_getglobal(lua, bypassing[i]);
        lua_pushcclosure(lua, read_all_options, 3);
        lua_setglobal(lua, bypassing[i]);
    }
    lua_newtable(lua);
    lua_pushvalue(lua, options);
    lua_pushvalue(lua, proxy);
    lua_pushcclosure(lua, read_option, 2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, proxy);
    lua_replace(lua, options);
}
