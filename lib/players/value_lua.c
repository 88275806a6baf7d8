/* The part of value.h that needs Lua. It is separate so that only its callers link with Lua. */
#include <lauxlib.h>
#include <stdlib.h>

#include "base/memory.h"
#include "players/value.h"

enum { VALUE_BYTES = 16 }; /* the size that each value counts as, against VALUE_BYTES_MAX */

static bool copy(lua_State *lua, int index, int depth, size_t *bytes, struct value *out,
                 struct error *error);

static int compare_fields(const void *a, const void *b) {
    const struct value_field *first = a, *second = b;
    const int order = value_compare(&first->key, &second->key);
    return order ? order : value_compare(&first->value, &second->value);
}

static bool copy_table(lua_State *lua, int index, int depth, size_t *bytes, struct value *out,
                       struct error *error) {
    if (depth == VALUE_DEPTH_MAX || !lua_checkstack(lua, 2))
        return fail(error, "a table that contains itself, or is more than %d deep",
                    VALUE_DEPTH_MAX);
    size_t capacity = 0;
    out->kind = VALUE_TABLE;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        out->fields = reserve(out->fields, &capacity, out->count + 1, sizeof *out->fields);
        struct value_field *field = &out->fields[out->count++];
        *field = (struct value_field){0};
        if (!copy(lua, lua_gettop(lua) - 1, depth + 1, bytes, &field->key, error) ||
            !copy(lua, lua_gettop(lua), depth + 1, bytes, &field->value, error))
            return false;
    }
    if (out->count)
        qsort(out->fields, out->count, sizeof *out->fields, compare_fields);
    return true;
}

static bool copy(lua_State *lua, int index, int depth, size_t *bytes, struct value *out,
                 struct error *error) {
    const int type = lua_type(lua, index);
    *bytes += VALUE_BYTES + (type == LUA_TSTRING ? lua_rawlen(lua, index) : 0);
    if (*bytes > VALUE_BYTES_MAX)
        return fail(error, "more than the limit of %d bytes of data", VALUE_BYTES_MAX);
    switch (type) {
    case LUA_TNONE:
    case LUA_TNIL:
        return true;
    case LUA_TBOOLEAN:
        *out = (struct value){.kind = VALUE_BOOLEAN, .boolean = lua_toboolean(lua, index)};
        return true;
    case LUA_TNUMBER:
        *out = (struct value){.kind = VALUE_NUMBER, .number = lua_tonumber(lua, index)};
        return true;
    case LUA_TSTRING:
        out->kind = VALUE_STRING;
        text_add_bytes(&out->string, lua_tostring(lua, index), lua_rawlen(lua, index));
        return true;
    case LUA_TTABLE:
        return copy_table(lua, index, depth, bytes, out, error);
    default:
        return fail(error, "a %s, which is not plain data", lua_typename(lua, type));
    }
}

bool value_from_lua(lua_State *lua, int index, struct value *out, struct error *error) {
    const int top = lua_gettop(lua);
    size_t bytes = 0;
    *out = (struct value){0};
    const bool ok = copy(lua, lua_absindex(lua, index), 0, &bytes, out, error);
    lua_settop(lua, top);
    if (!ok)
        value_free(out);
    return ok;
}

void value_push(lua_State *lua, const struct value *value) {
    lua_Integer integer;
    luaL_checkstack(lua, 3, NULL);
    if (value->kind == VALUE_NIL) {
        lua_pushnil(lua);
    } else if (value->kind == VALUE_BOOLEAN) {
        lua_pushboolean(lua, value->boolean);
    } else if (value->kind == VALUE_STRING) {
        lua_pushlstring(lua, text_string(&value->string), value->string.length);
    } else if (value->kind == VALUE_TABLE) {
        lua_newtable(lua);
        for (size_t i = 0; i < value->count; i++) {
            value_push(lua, &value->fields[i].key);
            value_push(lua, &value->fields[i].value);
            lua_rawset(lua, -3);
        }
    } else if (lua_numbertointeger(value->number, &integer) && (double)integer == value->number) {
        lua_pushinteger(lua, integer);
    } else {
        lua_pushnumber(lua, value->number);
    }
}
