/* Charges steps for the work done by Lua's library functions. */
#include <lauxlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/sandbox/arena.h"
#include "players/sandbox/library.h"
#include "players/sandbox/quota.h"

enum { LIBRARY_CALL_STEPS = 2, WRAPPED_MAX = 200, ITERATORS_MAX = 4 };

#define COST_MAX ((uint64_t)1 << 48)

/* A call's cost, from its arguments, on top of LIBRARY_CALL_STEPS and the cost of allocating. */
typedef uint64_t cost_function(lua_State *lua);

static uint64_t range_length(lua_Integer first, lua_Integer last) {
    return last < first ? 0 : MIN((uint64_t)last - (uint64_t)first, COST_MAX) + 1;
}

static lua_Integer integer_or(lua_State *lua, int index, lua_Integer fallback) {
    int is_integer;
    const lua_Integer value = lua_tointegerx(lua, index, &is_integer);
    return is_integer ? value : fallback;
}

static lua_Integer length_of(lua_State *lua, int index) {
    return (lua_Integer)lua_rawlen(lua, index);
}

/* The table library respects __len, so its costs must too. */
static lua_Integer list_length(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__len") == LUA_TNIL)
        return length_of(lua, 1);
    lua_pop(lua, 1);
    return luaL_len(lua, 1);
}

static uint64_t by_bytes(lua_State *lua) {
    return length_of(lua, 1) / BYTES_PER_STEP;
}

static uint64_t by_characters(lua_State *lua) {
    return length_of(lua, 1) / 4;
}

static uint64_t by_slice(lua_State *lua) {
    const lua_Integer length = length_of(lua, 1), first = integer_or(lua, 2, 1);
    const lua_Integer last = integer_or(lua, 3, first);
    return range_length(first < 0 ? MAX(first + length + 1, 1) : first,
                        last < 0 ? last + length + 1 : MIN(last, length));
}

static uint64_t by_offset(lua_State *lua) {
    const lua_Integer count = integer_or(lua, 2, 0);
    return MIN(MAX(range_length(1, count), range_length(count, -1)), (uint64_t)length_of(lua, 1)) /
           4;
}

/* Non-empty copies soon reach the memory limit, which is the more accurate error. */
static uint64_t by_repeats(lua_State *lua) {
    const uint64_t count = range_length(1, integer_or(lua, 2, 0));
    const bool is_empty = !lua_isnumber(lua, 1) && length_of(lua, 1) + length_of(lua, 3) == 0;
    return is_empty ? count : MIN(count, 1 << 24) / 8;
}

static uint64_t by_shift(lua_State *lua) {
    const lua_Integer index = integer_or(lua, 2, 0);
    return index > 0 ? range_length(index, list_length(lua)) : 0;
}

static uint64_t by_insertion(lua_State *lua) {
    return lua_gettop(lua) > 2 ? by_shift(lua) : 0;
}

static uint64_t by_move(lua_State *lua) {
    return range_length(integer_or(lua, 2, 1), integer_or(lua, 3, 0));
}

static uint64_t by_unpacking(lua_State *lua) {
    const uint64_t count =
        range_length(integer_or(lua, 2, 1), integer_or(lua, 3, list_length(lua)));
    return count > LUAI_MAXSTACK ? 0 : count; /* Lua refuses more */
}

static uint64_t by_joining(lua_State *lua) {
    return range_length(integer_or(lua, 3, 1), integer_or(lua, 4, list_length(lua)));
}

static uint64_t by_sorting(lua_State *lua) {
    const uint64_t count = range_length(1, list_length(lua));
    return 2 * count * (63 - __builtin_clzll(count | 1));
}

static uint64_t by_arguments(lua_State *lua) {
    return lua_gettop(lua);
}

static uint64_t by_formatting(lua_State *lua) {
    return 8 * lua_gettop(lua) + by_characters(lua);
}

/* A coroutine restarts the hook's count, and may finish before the hook first fires. */
static uint64_t by_period(lua_State *lua) {
    (void)lua;
    return HOOK_PERIOD;
}

static const struct {
    cost_function *cost;
    const char *names; /* each between spaces */
} costs[] = {
    {by_bytes, " tonumber "},
    {by_characters, " string.lower string.upper string.reverse string.packsize utf8.len "},
    {by_slice, " string.byte utf8.codepoint "},
    {by_offset, " utf8.offset "},
    {by_repeats, " string.rep "},
    {by_shift, " table.remove "},
    {by_insertion, " table.insert "},
    {by_move, " table.move "},
    {by_unpacking, " table.unpack "},
    {by_joining, " table.concat "},
    {by_sorting, " table.sort "},
    {by_arguments, " string.char utf8.char table.pack "},
    {by_formatting, " string.format string.pack string.unpack os.date "},
    {by_period, " coroutine.create coroutine.wrap debug.traceback "},
};

static struct wrapped {
    lua_CFunction function;
    cost_function *cost;
} wrapped[WRAPPED_MAX];
static size_t wrapped_count;

/* The function runs in the wrapper's own frame, so errors name the script's line. The wrapper's
 * first upvalue is the function's own, if it has one. */
static int call_wrapped(lua_State *lua) {
    const struct wrapped *self = lua_touserdata(lua, lua_upvalueindex(2));
    meter_charge(lua, LIBRARY_CALL_STEPS + (self->cost ? self->cost(lua) : 0));
    return self->function(lua);
}

/* Replaces the C function on top of the stack by its wrapper. */
static void wrap(lua_State *lua, cost_function *cost) {
    if (wrapped_count == WRAPPED_MAX)
        luaL_error(lua, "this Lua has too many library functions");
    wrapped[wrapped_count] = (struct wrapped){.function = lua_tocfunction(lua, -1), .cost = cost};
    if (!lua_getupvalue(lua, -1, 1))
        lua_pushnil(lua);
    lua_pushlightuserdata(lua, &wrapped[wrapped_count++]);
    lua_pushcclosure(lua, call_wrapped, 2);
    lua_remove(lua, -2);
}

static cost_function *find_cost(const char *prefix, const char *name) {
    char word[64];
    snprintf(word, sizeof word, " %s%s ", prefix, name);
    for (size_t i = 0; i < COUNT_OF(costs); i++)
        if (strstr(costs[i].names, word))
            return costs[i].cost;
    return NULL;
}

static lua_CFunction original_randomseed;

/* Given no seed, Lua takes the time and its thread's address, which must not be the real one. This
 * stands inside the wrapper, since a closure of its own would change the heap and so the steps. */
static int randomseed(lua_State *lua) {
    if (lua_isnone(lua, 1)) {
        lua_pushinteger(lua, quota_time());
        lua_pushinteger(lua, (lua_Integer)arena_visible_address(lua));
    }
    return original_randomseed(lua);
}

void step_costs_wrap_table(lua_State *lua, const char *prefix) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const lua_CFunction function = lua_tocfunction(lua, -1);
        if (!function || function == call_wrapped)
            continue;
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        wrap(lua, find_cost(prefix, lua_tostring(lua, -2)));
        if (strcmp(lua_tostring(lua, -2), "randomseed") == 0) {
            original_randomseed = function;
            wrapped[wrapped_count - 1].function = randomseed;
        }
        lua_rawset(lua, -5);
    }
}

static struct {
    lua_CFunction original;
    int wrapper; /* a reference in Lua's registry */
} iterators[ITERATORS_MAX];

/* Calls pairs, ipairs or utf8.codes (the upvalue), and substitutes the wrapped iterator. */
static int make_iterator(lua_State *lua) {
    const int count = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    const lua_CFunction original = lua_tocfunction(lua, -count);
    for (size_t i = 0; i < ITERATORS_MAX; i++) {
        if (original == iterators[i].original) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, iterators[i].wrapper);
            lua_replace(lua, -count - 1);
            break;
        }
    }
    return count;
}

void step_costs_wrap_iterators(lua_State *lua) {
    (void)luaL_dostring(lua, "return next, (ipairs({})), (utf8.codes('', true)), (utf8.codes(''))");
    for (int i = ITERATORS_MAX - 1; i >= 0; i--) {
        iterators[i].original = lua_tocfunction(lua, -1);
        wrap(lua, NULL);
        iterators[i].wrapper = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, iterators[0].wrapper);
    lua_setglobal(lua, "next");

    static const char *const iterator_functions[][2] = {
        {"_G", "pairs"}, {"_G", "ipairs"}, {"utf8", "codes"}};
    for (size_t i = 0; i < COUNT_OF(iterator_functions); i++) {
        lua_getglobal(lua, iterator_functions[i][0]);
        lua_getfield(lua, -1, iterator_functions[i][1]);
        lua_pushcclosure(lua, make_iterator, 1);
        lua_setfield(lua, -2, iterator_functions[i][1]);
        lua_pop(lua, 1);
    }
}
