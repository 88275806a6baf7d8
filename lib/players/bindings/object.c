#include "players/bindings/object.h"

#include <lauxlib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/bindings/meter.h"

enum { OBSERVATION_DEPTH_MAX = 8, STRING_SHOWN = 40 };

static void no_limits(lua_State *lua) {
    (void)lua;
}

struct meter meter = {.check_after = UINT64_MAX, .check_limits = no_limits, .move_end = INT64_MAX};

void *object_allocate(lua_State *lua, size_t size, int values, size_t priced) {
    const uint64_t steps = meter.steps + priced / BYTES_PER_STEP;
    void *block = lua_newuserdatauv(lua, size, values);
    meter.steps = steps;
    return block;
}

void *object_test(lua_State *lua, int index, const struct object_class *class) {
    struct object_header *object = lua_touserdata(lua, index);
    return object && lua_rawlen(lua, index) >= sizeof *object && object->class == class ? object
                                                                                        : NULL;
}

void *object_self(lua_State *lua, const struct object_class *class) {
    void *self = object_test(lua, 1, class);
    meter_charge(lua, OBJECT_METHOD_STEPS);
    if (self)
        return self;
    lua_Debug call = {0};
    if (lua_getstack(lua, 0, &call))
        lua_getinfo(lua, "n", &call);
    luaL_error(lua, "call a method with a colon, as in %s:%s(...)", class->name,
               call.name ? call.name : "method");
    __builtin_unreachable();
}

int object_parse_move(lua_State *lua, int index, const struct game *game) {
    char digits[32];
    int is_integer;
    if (lua_type(lua, index) == LUA_TSTRING) {
        size_t length;
        const char *name = lua_tolstring(lua, index, &length);
        const bool is_name = length < MOVE_NAME_MAX && strlen(name) == length;
        return is_name ? game_parse_move(game, name) : NO_MOVE;
    }
    snprintf(digits, sizeof digits, LUA_INTEGER_FMT, lua_tointegerx(lua, index, &is_integer));
    return is_integer ? game_parse_move(game, digits) : NO_MOVE;
}

void object_add_answer(lua_State *lua, struct text *answer, const int32_t *numbers, size_t count) {
    text_add_bytes(answer, numbers, count * sizeof *numbers);
    meter.bytes += count * sizeof *numbers;
    meter.check_limits(lua);
}

static int32_t check_argument(lua_State *lua, int index, const struct object_query *bound) {
    if (bound->query->flags & QUERY_OF_MOVE) {
        const int move = object_parse_move(lua, index, bound->class->game);
        luaL_argcheck(lua, move != NO_MOVE, index, "not a move");
        return move;
    }
    const lua_Integer argument = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, argument >= INT32_MIN && argument <= INT32_MAX, index, "out of range");
    return (int32_t)argument;
}

static void push_list(lua_State *lua, const int32_t *numbers, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(lua, numbers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

static int push_results(lua_State *lua, unsigned flags, const int32_t *results, int count) {
    if (flags & QUERY_BOOLEAN) {
        lua_pushboolean(lua, results[0]);
        return 1;
    }
    if (flags & QUERY_LIST) {
        push_list(lua, results, count);
        return 1;
    }
    if (flags & QUERY_PAIRS) {
        lua_createtable(lua, count / 2, 0);
        for (int i = 0; i < count / 2; i++) {
            push_list(lua, results + 2 * i, 2);
            lua_rawseti(lua, -2, i + 1);
        }
        return 1;
    }
    if (count > 1)
        luaL_checkstack(lua, count, NULL);
    for (int i = 0; i < count; i++)
        lua_pushinteger(lua, results[i]);
    return count;
}

static int call_query(lua_State *lua) {
    const struct object_query *bound = lua_touserdata(lua, lua_upvalueindex(1));
    const struct query *query = bound->query;
    const struct object_header *self = object_self(lua, bound->class);
    int32_t arguments[QUERY_ARGUMENTS_MAX] = {0}, results[QUERY_RESULTS_MAX];
    for (int i = 0; i < query->argument_count; i++)
        arguments[i] = check_argument(lua, 2 + i, bound);
    struct error error;
    const int count = query->ask(self->subject, arguments, results, &error);
    if (count == QUERY_REFUSED)
        return luaL_error(lua, "%s:%s: %s", bound->class->name, query->name, error.cause);
    if (query->flags & QUERY_COUNTED && meter.calls < meter.trail_capacity)
        meter.trail[meter.calls] = arguments[0];
    meter.calls += (query->flags & QUERY_COUNTED) != 0;
    if (query->flags & QUERY_ANSWERS)
        object_add_answer(lua, ((const struct task_object *)self)->answer, arguments,
                          query->argument_count);
    return push_results(lua, query->flags, results, count);
}

bool object_wants(struct object_class *class, const char *method) {
    if (!class->wants || class->wants(method))
        return true;
    class->omitted[class->omitted_count++] = method;
    return false;
}

void object_push_class(lua_State *lua, struct object_class *class, const struct query *queries) {
    class->omitted_count = 0;
    lua_newtable(lua);
    lua_pushstring(lua, class->name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, class->name);
    lua_setfield(lua, -2, "__metatable");
    lua_createtable(lua, 0, OBJECT_METHODS_MAX);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__index");
    for (size_t i = 0; queries && queries[i].name; i++) {
        if (i == OBJECT_METHODS_MAX)
            luaL_error(lua, "a %s has more than %d queries", class->name, OBJECT_METHODS_MAX);
        if (!object_wants(class, queries[i].name))
            continue;
        class->queries[i] = (struct object_query){.class = class, .query = &queries[i]};
        lua_pushlightuserdata(lua, &class->queries[i]);
        lua_pushcclosure(lua, call_query, 1);
        lua_setfield(lua, -2, queries[i].name);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void object_add_methods(lua_State *lua, struct text *out) {
    const char *names[OBJECT_METHODS_MAX + 1] = {0};
    const int top = lua_gettop(lua);
    const struct object_class *class =
        ((const struct object_header *)lua_touserdata(lua, top))->class;
    size_t count = class->omitted_count;
    memcpy(names, class->omitted, count * sizeof *names);
    luaL_getmetafield(lua, top, "__index");
    for (lua_pushnil(lua); count < OBJECT_METHODS_MAX && lua_next(lua, top + 1); lua_pop(lua, 1))
        names[count++] = lua_tostring(lua, -2);
    qsort(names, count, sizeof *names, compare_names);
    text_add_choices(out, names);
    lua_settop(lua, top);
}

static int refuse_withheld(lua_State *lua) {
    return luaL_error(lua, "this assignment withholds %s", lua_tostring(lua, lua_upvalueindex(1)));
}

bool object_withhold(lua_State *lua, const char *class_name, const char *names,
                     struct error *error) {
    if (lua_type(lua, -1) != LUA_TUSERDATA)
        return fail(error, "cannot withhold %s: this test gives a script no methods", names);
    for (char name[64]; scan_word(&names, ",", name, sizeof name);) {
        luaL_getmetafield(lua, -1, "__index");
        if (lua_getfield(lua, -1, name) == LUA_TNIL) {
            struct text methods = {0};
            lua_pop(lua, 2);
            object_add_methods(lua, &methods);
            error_set(error, "cannot withhold %s:%s: choose %s", class_name, name, methods.bytes);
            text_free(&methods);
            return false;
        }
        lua_pushfstring(lua, "%s:%s", class_name, name);
        lua_pushcclosure(lua, refuse_withheld, 1);
        lua_setfield(lua, -3, name);
        lua_pop(lua, 2);
    }
    return true;
}

/* Builds tables on the Lua stack, one for each open level of nesting. */
struct builder {
    struct observer observer;
    lua_State *lua;
    int depth;
    struct {
        const char *key;
        lua_Integer count;
    } levels[OBSERVATION_DEPTH_MAX];
};

/* Moves the value on top of the stack into the innermost open table, if there is one. */
static void store(struct observer *observer, const char *key) {
    struct builder *self = (struct builder *)observer;
    meter.steps++;
    if (self->depth > 0 && key)
        lua_setfield(self->lua, -2, key);
    else if (self->depth > 0)
        lua_rawseti(self->lua, -2, ++self->levels[self->depth - 1].count);
}

static void open_table(struct observer *observer, const char *key, int size) {
    struct builder *self = (struct builder *)observer;
    if (self->depth == OBSERVATION_DEPTH_MAX)
        luaL_error(self->lua, "an observation is more than %d deep", OBSERVATION_DEPTH_MAX);
    self->levels[self->depth].key = key;
    self->levels[self->depth++].count = 0;
    lua_createtable(self->lua, size, 0);
}

static void close_table(struct observer *observer) {
    struct builder *self = (struct builder *)observer;
    store(observer, self->levels[--self->depth].key);
}

static void add_integer(struct observer *observer, const char *key, int64_t value) {
    lua_pushinteger(((struct builder *)observer)->lua, value);
    store(observer, key);
}

static void add_boolean(struct observer *observer, const char *key, bool value) {
    lua_pushboolean(((struct builder *)observer)->lua, value);
    store(observer, key);
}

static void add_string(struct observer *observer, const char *key, const char *value) {
    lua_pushfstring(((struct builder *)observer)->lua, "%s", value);
    store(observer, key);
}

void object_push_observation(lua_State *lua, void (*observe)(const void *, struct observer *),
                             const void *subject) {
    struct builder builder = {.lua = lua,
                              .observer = {.open = open_table,
                                           .close = close_table,
                                           .integer = add_integer,
                                           .boolean = add_boolean,
                                           .string = add_string}};
    luaL_checkstack(lua, OBSERVATION_DEPTH_MAX + 2, NULL);
    observe(subject, &builder.observer);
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
    } else if (type == LUA_TUSERDATA && lua_getmetatable(lua, index)) {
        const bool is_named = lua_getfield(lua, -1, "__name") == LUA_TSTRING;
        text_printf(out, "a %s", is_named ? lua_tostring(lua, -1) : "userdata");
        lua_pop(lua, 2);
    } else {
        text_printf(out, "a %s", lua_typename(lua, type));
    }
}
