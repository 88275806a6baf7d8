#include "players/sandbox/library.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#include "base/memory.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/quota.h"

enum { SOURCE_BYTES_PER_STEP = 2 };

/* Lua caches longer strings by their C address, which differs between runs. */
enum { CHUNK_NAME_MAX = 40 };

/* Runs the library function that the running one replaced. */
static int call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static void log_bytes(lua_State *lua, const char *bytes, size_t length) {
    meter_charge(lua, length);
    channel_log(bytes, length);
}

static int print(lua_State *lua) {
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        size_t length;
        const char *text = luaL_tolstring(lua, i, &length);
        log_bytes(lua, "\t", i > 1);
        log_bytes(lua, text, length);
        lua_pop(lua, 1);
    }
    log_bytes(lua, "\n", 1);
    return 0;
}

/* The upvalue of the next two functions is the only file object: both stdout and stderr. */
static int get_file(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    return 1;
}

static int write_file(lua_State *lua) {
    const bool is_method = lua_rawequal(lua, 1, lua_upvalueindex(1));
    for (int i = 1 + is_method; i <= lua_gettop(lua); i++) {
        size_t length;
        const char *text = luaL_checklstring(lua, i, &length);
        log_bytes(lua, text, length);
    }
    return get_file(lua);
}

static int open_file(lua_State *lua) {
    lua_pushnil(lua);
    lua_pushfstring(lua, "%s: a script cannot open files", luaL_checkstring(lua, 1));
    return 2;
}

static int refuse(lua_State *lua) {
    return luaL_error(lua, "%s is not allowed: a script has no files, input or other programs",
                      lua_tostring(lua, lua_upvalueindex(1)));
}

static int refuse_exit(lua_State *lua) {
    return luaL_error(lua, "os.exit is not allowed: return from the function instead");
}

static int return_nil(lua_State *lua) {
    lua_pushnil(lua);
    return 1;
}

/* Lua runs finalizers with the count hook off, so __gc is hidden while the metatable is set. */
static int set_metatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (!lua_istable(lua, 2) || luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
        return call_original(lua);
    lua_settop(lua, 2);
    lua_pushliteral(lua, "__gc");
    lua_pushvalue(lua, 3);
    if (lua_rawget(lua, 2) == LUA_TNIL) {
        lua_settop(lua, 2);
        lua_setmetatable(lua, 1);
        return 1;
    }
    lua_pushvalue(lua, 3);
    lua_pushnil(lua);
    lua_rawset(lua, 2);
    lua_pushvalue(lua, 2);
    lua_setmetatable(lua, 1);
    lua_rawset(lua, 2);
    lua_settop(lua, 1);
    return 1;
}

/* Tuning the collector could make it work without being charged, so that is ignored. */
static int collect_garbage(lua_State *lua) {
    const char *option = luaL_optstring(lua, 1, "collect");
    if (strcmp(option, "incremental") == 0 || strcmp(option, "generational") == 0) {
        lua_pushliteral(lua, "incremental");
        return 1;
    }
    if (strcmp(option, "setpause") == 0 || strcmp(option, "setstepmul") == 0) {
        lua_pushinteger(lua, strcmp(option, "setpause") == 0 ? 200 : 100);
        return 1;
    }
    if (strcmp(option, "collect") == 0 || strcmp(option, "step") == 0)
        meter_charge(lua, meter.bytes / BYTES_PER_STEP);
    return call_original(lua);
}

/* Crafted bytecode can break Lua, so only text is loaded. */
static int load_text(lua_State *lua) {
    lua_settop(lua, MAX(lua_gettop(lua), 3));
    const int name = lua_isnil(lua, 2) ? 1 : 2;
    if (lua_type(lua, 1) == LUA_TSTRING) {
        meter_charge(lua, lua_rawlen(lua, 1) / SOURCE_BYTES_PER_STEP);
        optional_members_add(lua, lua_tostring(lua, 1), lua_rawlen(lua, 1));
    }
    if (lua_type(lua, name) == LUA_TSTRING) {
        lua_pushlstring(lua, lua_tostring(lua, name), MIN(lua_rawlen(lua, name), CHUNK_NAME_MAX));
        lua_replace(lua, 2);
    }
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return call_original(lua);
}

void library_compile(lua_State *lua, const char *name, const char *source, size_t length) {
    char chunk_name[CHUNK_NAME_MAX + 1];
    const size_t excess = MAX(strlen(name) + 1, CHUNK_NAME_MAX) - CHUNK_NAME_MAX;
    snprintf(chunk_name, sizeof chunk_name, "=%s", name + excess);
    meter_charge(lua, length / SOURCE_BYTES_PER_STEP);
    optional_members_add(lua, source, length);
    if (luaL_loadbufferx(lua, source, length, chunk_name, "t") != LUA_OK)
        lua_error(lua);
}

/* Each gets the function that it replaces as its upvalue; `refuse` gets that function's name. */
static const struct {
    const char *library, *name;
    lua_CFunction function;
} replacements[] = {
    {"_G", "print", print},
    {"_G", "load", load_text},
    {"_G", "require", require_module},
    {"_G", "setmetatable", set_metatable},
    {"_G", "collectgarbage", collect_garbage},
    {"_G", "dofile", refuse},
    {"_G", "loadfile", refuse},
    {"string", "find", string_match_find},
    {"string", "match", string_match_match},
    {"string", "gmatch", string_match_gmatch},
    {"string", "gsub", string_match_gsub},
    {"io", "open", open_file},
    {"io", "read", refuse},
    {"io", "lines", refuse},
    {"io", "input", refuse},
    {"io", "popen", refuse},
    {"os", "execute", refuse},
    {"os", "remove", refuse},
    {"os", "rename", refuse},
    {"os", "tmpname", refuse},
    {"os", "setlocale", refuse},
    {"os", "exit", refuse_exit},
    {"os", "getenv", return_nil},
};

static void replace_functions(lua_State *lua) {
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        const char *library = replacements[i].library, *name = replacements[i].name;
        lua_getglobal(lua, library);
        if (replacements[i].function != refuse)
            lua_getfield(lua, -1, name);
        else if (strcmp(library, "_G") == 0)
            lua_pushstring(lua, name);
        else
            lua_pushfstring(lua, "%s.%s", library, name);
        lua_pushcclosure(lua, replacements[i].function, 1);
        lua_setfield(lua, -2, name);
        lua_pop(lua, 1);
    }
}

static int open_io(lua_State *lua) {
    static const luaL_Reg methods[] = {{"write", write_file}, {"flush", get_file},
                                       {"setvbuf", get_file}, {"close", get_file},
                                       {"output", get_file},  {0}};
    lua_newtable(lua);
    const int io = lua_gettop(lua), file = io + 1;
    lua_newtable(lua);
    for (int table = io; table <= file; table++) {
        lua_pushvalue(lua, table);
        lua_pushvalue(lua, file);
        luaL_setfuncs(lua, methods, 1);
        step_costs_wrap_table(lua, "io.");
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, file);
    lua_setfield(lua, io, "stdout");
    lua_setfield(lua, io, "stderr");
    return 1;
}

/* Most of the debug library could break the sandbox. */
static int open_debug(lua_State *lua) {
    luaopen_debug(lua);
    lua_newtable(lua);
    lua_getfield(lua, -2, "traceback");
    lua_setfield(lua, -2, "traceback");
    return 1;
}

static int open_package(lua_State *lua) {
    lua_newtable(lua);
    lua_pushliteral(lua, REQUIRE_PATH);
    lua_setfield(lua, -2, "path");
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_setfield(lua, -2, "loaded");
    return 1;
}

static const luaL_Reg libraries[] = {
    {"_G", luaopen_base},     {"coroutine", luaopen_coroutine},
    {"table", luaopen_table}, {"string", luaopen_string},
    {"math", luaopen_math},   {"utf8", luaopen_utf8},
    {"os", luaopen_os},       {"io", open_io},
    {"debug", open_debug},    {"package", open_package},
};

void library_open(lua_State *lua) {
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    const char *release = strstr(lua_ident, "Lua 5"); /* of the library, not of its header */
    lua_pushlstring(lua, release, strspn(release + 4, "0123456789.") + 4);
    lua_setglobal(lua, "_RELEASE");
    replace_functions(lua);
    step_costs_wrap_iterators(lua);
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        const char *prefix = lua_pushfstring(lua, i ? "%s." : "", libraries[i].name);
        lua_getglobal(lua, libraries[i].name);
        step_costs_wrap_table(lua, prefix);
        lua_settop(lua, 0);
    }
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    step_costs_wrap_table(lua, "metatable.");
    lua_settop(lua, 0);
}
