/* Every library member and method that is newer than release 1.0.0 is listed here, and exists only
 * for a script whose source mentions it. Every object in the heap moves the later ones, which
 * changes the order of `pairs` over tables as keys, and when the collector runs. So adding a member
 * here changes no move or step of a script that ignores it. */
#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/protocol.h"
#include "players/sandbox/library.h"
#include "players/sandbox/quota.h"

/* Lua's own debug.getinfo, which is the upvalue, but it hands out no function of the host. */
static int get_info(lua_State *lua) {
    meter_charge(lua, HOOK_PERIOD);
    lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    if (!lua_istable(lua, -1))
        return 1;
    const int info = lua_gettop(lua);
    lua_getfield(lua, info, "func");
    if (lua_iscfunction(lua, -1)) {
        lua_pushnil(lua);
        lua_setfield(lua, info, "func");
    }
    /* Scripts take their own folder from `source`, which for a file starts with @. */
    const char *source =
        lua_getfield(lua, info, "source") == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    if (strcmp(source, "=" MAIN_FILE_ALIAS) == 0 || (*source == '=' && ends_with(source, ".lua"))) {
        lua_pushfstring(lua, "@./%s", source + 1);
        lua_setfield(lua, info, "source");
    }
    lua_settop(lua, info);
    return 1;
}

static void push_get_info(lua_State *lua) {
    luaopen_debug(lua);
    lua_getfield(lua, -1, "getinfo");
    lua_pushcclosure(lua, get_info, 1);
}

static void push_config(lua_State *lua) {
    lua_pushliteral(lua, "/\n;\n?\n!\n-\n");
}

static void push_cpath(lua_State *lua) {
    lua_pushliteral(lua, "");
}

static void push_preload(lua_State *lua) {
    lua_newtable(lua);
}

static struct {
    const char *owner, *name;
    void (*push)(lua_State *lua); /* NULL for a method, which the bindings make */
    bool added;
} members[] = {
    {"debug", "getinfo", push_get_info},
    {"package", "config", push_config},
    {"package", "cpath", push_cpath},
    {"package", "preload", push_preload},
    {"game", "boxes"},
    {"game", "history"},
    {"game", "mobility"},
    {"game", "note"},
    {"game", "playout"},
    {"game", "steps"},
    {"maze", "cost"},
    {"maze", "is_goal"},
};

/* An object's methods are fixed when it is made, so source that can load more may mention any. */
bool optional_members_wanted(const char *method, const char *source, const char *withheld) {
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (!members[i].push && strcmp(members[i].name, method) == 0)
            return strstr(source, method) || strstr(withheld, method) ||
                   strstr(source, "require") || strstr(source, "load");
    return true;
}

void optional_members_add(lua_State *lua, const char *source, size_t length) {
    const int top = lua_gettop(lua);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *library = members[i].owner, *name = members[i].name;
        if (!members[i].push || members[i].added ||
            !memmem(source, length, library, strlen(library)) ||
            !memmem(source, length, name, strlen(name)))
            continue;
        members[i].added = true;
        lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
        if (lua_getfield(lua, -1, library) == LUA_TTABLE &&
            lua_getfield(lua, -1, name) == LUA_TNIL) {
            members[i].push(lua);
            lua_setfield(lua, top + 2, name);
        }
        lua_settop(lua, top);
    }
}
