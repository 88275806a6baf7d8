/* A rubric is the teacher's code, so it runs in this process: without file access, with limits on
 * work and memory, and deterministically. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "base/parse.h"
#include "grade/rubric/rubric.h"

EMBED(rubric_prelude, "lib/grade/rubric/prelude.lua");

enum { INSTRUCTIONS_MAX = 10000000, MEMORY_MAX = 64 << 20 };

static void *limited_allocator(void *context, void *block, size_t old_size, size_t size) {
    size_t *used = context;
    old_size = block ? old_size : 0;
    if (size == 0) {
        free(block);
        block = NULL;
    } else if (*used - old_size + size > MEMORY_MAX || !(block = realloc(block, size))) {
        return NULL;
    }
    *used += size - old_size;
    return block;
}

static void instruction_limit_hook(lua_State *lua, lua_Debug *frame) {
    lua_getinfo(lua, "Sl", frame);
    luaL_error(lua, "%s:%d: the rubric exceeds the limit of %d instructions", frame->short_src,
               frame->currentline, INSTRUCTIONS_MAX);
}

/* Lua's message includes the line, except after a memory error or error() with a non-string. */
static bool explain_failure(lua_State *lua, int status, const char *name, const struct text *source,
                            struct error *error) {
    const char *message =
        lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "the rubric raised an error";
    const bool curly = status == LUA_ERRSYNTAX && strstr(message, "<\\226>") &&
                       (strstr(source->bytes, "“") || strstr(source->bytes, "‘"));
    if (status == LUA_ERRMEM)
        message = "the rubric uses more than the limit of 64 MB";
    const char *hint = curly ? ": Lua needs straight quotes, not curly quotes" : "";
    if (starts_with(message, "rubric:"))
        return fail(error, "%s%s%s", name, message + strlen("rubric"), hint);
    return fail(error, "%s: %s%s", name, message, hint);
}

bool rubric_evaluate(const char *name, const struct text *source, struct value *out,
                     struct error *error) {
    size_t used = 0;
    lua_State *lua = check_allocation(lua_newstate(limited_allocator, &used));
    luaL_openlibs(lua);
    luaL_loadbufferx(lua, rubric_prelude, rubric_prelude_end - rubric_prelude, "=prelude", "t");
    lua_call(lua, 0, 0);
    lua_sethook(lua, instruction_limit_hook, LUA_MASKCOUNT, INSTRUCTIONS_MAX);
    int status = luaL_loadbufferx(lua, text_string(source), source->length, "=rubric", "t");
    if (status == LUA_OK)
        status = lua_pcall(lua, 0, 1, 0);
    bool ok = status == LUA_OK || explain_failure(lua, status, name, source, error);
    if (ok && !lua_istable(lua, -1))
        ok = fail(error, "%s: a rubric must end with: return { tests = { ... } }", name);
    if (ok && !value_from_lua(lua, -1, out, error))
        ok = fail(error, "%s: a rubric may hold only plain data: %s", name, error->cause);
    lua_close(lua);
    return ok;
}
