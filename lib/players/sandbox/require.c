/* Lua's `require`, for a process that cannot open files. */
#include <lauxlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/library.h"
#include "players/sandbox/quota.h"

enum { REQUIRE_STEPS = 1000, MODULE_NAME_BYTES = 256 };

/* Pushes package[name], or nil. It searches, since making a string for the key would move the heap.
 */
static int push_package_field(lua_State *lua, const char *name) {
    const int top = lua_gettop(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    bool found = false;
    if (lua_getfield(lua, -1, "package") == LUA_TTABLE) {
        for (lua_pushnil(lua); !found && lua_next(lua, top + 2);) {
            found = lua_type(lua, -2) == LUA_TSTRING && strcmp(lua_tostring(lua, -2), name) == 0;
            lua_pop(lua, !found);
        }
    }
    if (!found)
        lua_pushnil(lua);
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
    return lua_type(lua, -1);
}

/* The guest has no files, so it asks the host for a module's source. */
static struct protocol_message ask_for_module(lua_State *lua, const char *name) {
    meter_charge(lua, REQUIRE_STEPS);
    channel_send(MESSAGE_REQUIRE, name, MIN(strlen(name), MODULE_NAME_BYTES));
    return channel_receive();
}

/* Asks for the name in each pattern that the script has added to package.path. */
static bool search_path(lua_State *lua, const char *name, struct protocol_message *answer) {
    const int top = lua_gettop(lua);
    const char *path = push_package_field(lua, "path") == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    bool found = false;
    for (char pattern[MODULE_NAME_BYTES];
         !found && scan_word(&path, ";", pattern, sizeof pattern);) {
        const char *mark = strchr(pattern, '?');
        if (!mark || strcmp(pattern, REQUIRE_PATH) == 0)
            continue;
        char file[2 * MODULE_NAME_BYTES];
        snprintf(file, sizeof file, "%.*s%s%s", (int)(mark - pattern), pattern, name, mark + 1);
        *answer = ask_for_module(lua, file);
        found = answer->kind == MESSAGE_MODULE;
    }
    lua_settop(lua, top);
    return found;
}

/* Pushes the function that loads a module: from package.preload, or compiled from a file. */
static void push_loader(lua_State *lua, int name_index) {
    const char *name = lua_tostring(lua, name_index);
    if (push_package_field(lua, "preload") == LUA_TTABLE) {
        lua_pushvalue(lua, name_index);
        if (lua_gettable(lua, -2) == LUA_TFUNCTION)
            return;
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    struct protocol_message answer = ask_for_module(lua, name);
    if (answer.kind != MESSAGE_MODULE) {
        const char *cause = lua_pushlstring(lua, answer.bytes, answer.length);
        if (!search_path(lua, name, &answer))
            luaL_error(lua, "module '%s' not found: %s", name, cause);
    }
    const size_t skipped = strlen(answer.bytes) + 1;
    library_compile(lua, answer.bytes, answer.bytes + skipped, answer.length - skipped);
}

int require_module(lua_State *lua) {
    enum { NAME = 1, LOADED };
    luaL_checkstring(lua, NAME);
    lua_settop(lua, NAME);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushvalue(lua, NAME);
    if (lua_rawget(lua, LOADED) != LUA_TNIL)
        return 1;
    push_loader(lua, NAME);
    lua_pushvalue(lua, NAME);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushvalue(lua, NAME);
        if (lua_rawget(lua, LOADED) == LUA_TNIL)
            lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, NAME);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, LOADED);
    return 1;
}
