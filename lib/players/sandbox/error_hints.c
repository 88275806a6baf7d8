/* Hints for beginners' common errors, where Lua's own message does not say what to do. */
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/bindings/object.h"
#include "players/sandbox/library.h"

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

/* Names from Lua 5.1 and LuaJIT, which old tutorials still teach, and what replaces each. */
static const struct {
    const char *name, *replacement;
} removed[] = {
    {"unpack", "table.unpack"},
    {"loadstring", "load"},
    {"setfenv", "_ENV"},
    {"getfenv", "_ENV"},
    {"module", "a returned table"},
    {"getn", "#list"},
    {"maxn", "#list"},
    {"foreach", "pairs"},
    {"foreachi", "ipairs"},
    {"gfind", "string.gmatch"},
    {"mod", "x % y"},
    {"pow", "x ^ y"},
    {"atan2", "math.atan(y, x)"},
    {"log10", "math.log(x, 10)"},
    {"bit", "the operators & | ~ << >>"},
    {"bit32", "the operators & | ~ << >>"},
};

static void add_replacement(struct text *message) {
    const bool is_missing = strstr(message->bytes, "attempt to call a nil value") ||
                            strstr(message->bytes, "attempt to index a nil value (global") ||
                            strstr(message->bytes, "' not found: ");
    for (size_t i = 0; is_missing && i < COUNT_OF(removed); i++) {
        char quoted[32];
        snprintf(quoted, sizeof quoted, " '%s'", removed[i].name);
        if (strstr(message->bytes, quoted))
            text_printf(message, ": Lua 5.4 has no %s; use %s", removed[i].name,
                        removed[i].replacement);
    }
}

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
    add_replacement(message);
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (ends_with(text_string(message), hints[i].suffix))
            text_printf(message, ": %s", hints[i].hint);
}
