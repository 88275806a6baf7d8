#include "players/bindings/object.h"

#include <lauxlib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/meter.h"

enum { VIEW_DEPTH_MAX = 8, STRING_SHOWN = 40, METHODS_MAX = 32 };

struct text object_answers;

static const char *class_name;

void *object_self(lua_State *lua) {
    void *self = lua_touserdata(lua, 1);
    lua_Debug call;
    meter_charge(lua, METHOD_STEPS);
    if (!self && lua_getstack(lua, 0, &call) && lua_getinfo(lua, "n", &call))
        luaL_error(lua, "call a method with a colon, as in %s:%s(...)", class_name,
                   call.name ? call.name : "method");
    return self;
}

void object_add_answers(lua_State *lua, const int32_t *numbers, size_t count) {
    text_add_bytes(&object_answers, numbers, count * sizeof *numbers);
    meter.bytes += count * sizeof *numbers;
    meter_alarm(lua);
}

static int ask(lua_State *lua) {
    const struct object *self = object_self(lua);
    const struct query *query = lua_touserdata(lua, lua_upvalueindex(1));
    int32_t arguments[QUERY_ARGUMENTS_MAX], results[QUERY_RESULTS_MAX];
    for (int i = 0; i < query->argument_count; i++) {
        const lua_Integer argument = luaL_checkinteger(lua, 2 + i);
        luaL_argcheck(lua, argument >= INT32_MIN && argument <= INT32_MAX, 2 + i, "out of range");
        arguments[i] = (int32_t)argument;
    }
    struct error error;
    const int count = query->ask(self->subject, arguments, results, &error);
    if (count == QUERY_REFUSED)
        return luaL_error(lua, "%s:%s: %s", class_name, query->name, error.cause);
    channel_outcome.calls += (query->flags & QUERY_COUNTED) != 0;
    if (query->flags & QUERY_ANSWERS)
        object_add_answers(lua, arguments, query->argument_count);
    const bool is_list = query->flags & QUERY_LIST;
    if (is_list)
        lua_createtable(lua, count, 0);
    else if (count > 1)
        luaL_checkstack(lua, count, NULL);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(lua, results[i]);
        if (is_list)
            lua_rawseti(lua, -2, i + 1);
    }
    return is_list ? 1 : count;
}

void object_push_class(lua_State *lua, const char *name, const struct query *queries) {
    class_name = name;
    lua_newtable(lua);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
    lua_createtable(lua, 0, METHODS_MAX);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__index");
    for (const struct query *query = queries; query && query->name; query++) {
        lua_pushlightuserdata(lua, (void *)query);
        lua_pushcclosure(lua, ask, 1);
        lua_setfield(lua, -2, query->name);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void object_add_methods(lua_State *lua, struct text *out) {
    const char *names[METHODS_MAX + 1] = {0};
    const int top = lua_gettop(lua);
    size_t count = 0;
    luaL_getmetafield(lua, top, "__index");
    for (lua_pushnil(lua); count < METHODS_MAX && lua_next(lua, top + 1); lua_pop(lua, 1))
        names[count++] = lua_tostring(lua, -2);
    qsort(names, count, sizeof *names, compare_names);
    text_add_choices(out, names);
    lua_settop(lua, top);
}

/* Builds tables on the Lua stack, one for each level that is open. */
struct builder {
    struct observer viewer;
    lua_State *lua;
    int depth;
    struct {
        const char *key;
        lua_Integer count;
    } levels[VIEW_DEPTH_MAX];
};

/* Moves the value on top of the stack into the table that is open, if one is. */
static void store(struct observer *viewer, const char *key) {
    struct builder *self = (struct builder *)viewer;
    meter.steps++;
    if (self->depth > 0 && key)
        lua_setfield(self->lua, -2, key);
    else if (self->depth > 0)
        lua_rawseti(self->lua, -2, ++self->levels[self->depth - 1].count);
}

static void open_table(struct observer *viewer, const char *key, int size) {
    struct builder *self = (struct builder *)viewer;
    if (self->depth == VIEW_DEPTH_MAX)
        channel_fail(NULL, END_HOST_FAILURE, "a game's view is more than %d deep", VIEW_DEPTH_MAX);
    self->levels[self->depth].key = key;
    self->levels[self->depth++].count = 0;
    lua_createtable(self->lua, size, 0);
}

static void close_table(struct observer *viewer) {
    struct builder *self = (struct builder *)viewer;
    store(viewer, self->levels[--self->depth].key);
}

static void add_integer(struct observer *viewer, const char *key, int64_t value) {
    lua_pushinteger(((struct builder *)viewer)->lua, value);
    store(viewer, key);
}

static void add_boolean(struct observer *viewer, const char *key, bool value) {
    lua_pushboolean(((struct builder *)viewer)->lua, value);
    store(viewer, key);
}

static void add_string(struct observer *viewer, const char *key, const char *value) {
    lua_pushfstring(((struct builder *)viewer)->lua, "%s", value);
    store(viewer, key);
}

void object_push_observation(lua_State *lua, void (*view)(const void *, struct observer *),
                             const void *subject) {
    struct builder builder = {{open_table, close_table, add_integer, add_boolean, add_string}, lua};
    luaL_checkstack(lua, VIEW_DEPTH_MAX + 2, NULL);
    view(subject, &builder.viewer);
}

void object_describe(lua_State *lua, int index, struct text *out) {
    const int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        const size_t length = lua_rawlen(lua, index);
        text_add_char(out, '\'');
        text_add_printable(out, lua_tostring(lua, index), MIN(length, STRING_SHOWN), "");
        text_add_char(out, '\'');
        if (length > STRING_SHOWN)
            text_printf(out, "... (%zu bytes)", length);
    } else if (lua_isinteger(lua, index)) {
        text_printf(out, LUA_INTEGER_FMT, lua_tointeger(lua, index));
    } else if (type == LUA_TNUMBER) {
        const double number = lua_tonumber(lua, index);
        text_printf(out, isnan(number) ? "nan" : LUA_NUMBER_FMT, number);
    } else if (type == LUA_TBOOLEAN) {
        text_add(out, lua_toboolean(lua, index) ? "true" : "false");
    } else if (type == LUA_TNIL || type == LUA_TNONE) {
        text_add(out, "nil");
    } else {
        text_printf(out, "a %s", type == LUA_TUSERDATA ? class_name : lua_typename(lua, type));
    }
}
