#include "players/sandbox/error_hints.h"

#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/bindings/object.h"

/* Mostly habits from other languages, recognised by the end of Lua's message. */
static const struct {
    const char *suffix, *hint;
} hints[] = {
    {"near '!'", "Lua has ~= for !=, and 'not' for !"},
    {"unexpected symbol near '&'", "Lua has 'and' for &&"},
    {"unexpected symbol near '|'", "Lua has 'or' for ||"},
    {"unexpected symbol near '//'", "a comment starts with --"},
    {"unexpected symbol near '#'", "a comment starts with --"},
    {"syntax error near '+'", "Lua has no += or ++; write x = x + 1"},
    {"syntax error near '-'", "Lua has no -=; write x = x - 1"},
    {"'then' expected near '='", "compare with =="},
    {"call a table value (for iterator 'for iterator')", "loop over ipairs(list)"},
    {"index a function value (field 'board')", "write game:board()"},
    {"index a function value (field 'moves')", "write game:moves()"},
};

/* Calling a missing method leaves nil, and then the receiver, among the caller's temporaries.
 * Pushes the receiver if it is a game or a task's object. */
static bool push_receiver(lua_State *lua) {
    lua_Debug caller;
    const char *name;
    bool after_nil = false;
    if (!lua_getstack(lua, 1, &caller))
        return false;
    for (int i = 1; (name = lua_getlocal(lua, &caller, i)); i++) {
        if (after_nil && lua_type(lua, -1) == LUA_TUSERDATA)
            return true;
        after_nil = lua_isnil(lua, -1) && strcmp(name, "(temporary)") == 0;
        lua_pop(lua, 1);
    }
    return false;
}

void error_hints_add(lua_State *lua, struct text *message) {
    const int top = lua_gettop(lua);
    if (strstr(text_string(message), "attempt to call a nil value (method '") &&
        push_receiver(lua)) {
        text_add(message, ": choose ");
        object_add_methods(lua, message);
    }
    lua_settop(lua, top);
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (ends_with(text_string(message), hints[i].suffix))
            text_printf(message, ": %s", hints[i].hint);
}
