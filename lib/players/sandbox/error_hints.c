#include "players/sandbox/error_hints.h"

#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/bindings/object.h"

/* Habits from other languages, by how Lua's message ends. */
static const struct {
    const char *ending, *advice;
} habits[] = {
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

/* A call of a method that is not there leaves nil, and then the receiver, among the caller's
 * temporaries. Pushes the receiver if it is the game or the maze. */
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

void advice_add(lua_State *lua, struct text *message) {
    const int top = lua_gettop(lua);
    const char *said = text_string(message);
    if (strstr(said, "attempt to call a nil value (method '") && push_receiver(lua)) {
        text_add(message, ": choose ");
        object_add_methods(lua, message);
    }
    lua_settop(lua, top);
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (ends_with(text_string(message), habits[i].ending))
            text_printf(message, ": %s", habits[i].advice);
}
