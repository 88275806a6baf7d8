/* A task's question as a script's argument, and the script's result as an answer. */
#include "players/bindings/meter.h"
#include "players/bindings/object.h"

void task_api_push(lua_State *lua, struct object_class *class, const struct task *task,
                   void *question, struct text *answer) {
    if (task->observe) {
        object_push_observation(lua, task->observe, question);
        return;
    }
    struct task_object *object = object_allocate(lua, sizeof *object, 0, BYTES_PER_STEP);
    *object =
        (struct task_object){.header = {.class = class, .subject = question}, .answer = answer};
    class->name = task->subject;
    object_push_class(lua, class, task->queries);
    lua_pop(lua, 1);
    lua_setmetatable(lua, -2);
}

/* Fails, with a description of the value on top of the stack between the two phrases. */
static bool refuse(lua_State *lua, const char *before, const char *after, struct error *error) {
    struct text value = {0};
    object_describe(lua, -1, &value);
    error_set(error, "%s%s%s", before, value.bytes, after);
    text_free(&value);
    return false;
}

static bool take_numbers(lua_State *lua, struct text *answer, struct error *error) {
    const lua_Unsigned count = lua_rawlen(lua, -1);
    for (lua_Unsigned i = 1; i <= count; i++) {
        int is_integer;
        lua_rawgeti(lua, -1, (lua_Integer)i); /* "3" counts as 3, as it does in a move */
        const lua_Integer number = lua_tointegerx(lua, -1, &is_integer);
        if (!is_integer || number != (int32_t)number)
            return refuse(lua, "a list that holds ", " where an integer belongs", error);
        object_add_answer(lua, answer, &(int32_t){(int32_t)number}, 1);
        lua_pop(lua, 1);
    }
    return true;
}

static bool take_rows(lua_State *lua, struct text *answer, uint64_t rows, lua_Unsigned width,
                      struct error *error) {
    for (uint64_t row = 1; row <= rows; row++) {
        if (lua_rawgeti(lua, -1, (lua_Integer)row) != LUA_TTABLE)
            return refuse(lua, "a list that holds ", " where a row belongs", error);
        if (lua_rawlen(lua, -1) != width)
            return fail(error,
                        "rows of different lengths: row 1 has %llu items, and row %llu has %llu",
                        width, (lua_Unsigned)row, lua_rawlen(lua, -1));
        if (!take_numbers(lua, answer, error))
            return false;
        lua_pop(lua, 1);
    }
    return true;
}

bool task_api_take_answer(lua_State *lua, const struct task *task, struct text *answer,
                          uint64_t *rows, struct error *error) {
    for (const struct query *query = task->queries; query && query->name; query++)
        if (query->flags & QUERY_ANSWERS)
            return true;
    text_truncate(answer, 0);
    if (!lua_istable(lua, -1))
        return refuse(lua, "", ", not a table that holds the answer", error);
    const bool has_rows = lua_rawgeti(lua, -1, 1) == LUA_TTABLE;
    const lua_Unsigned width = lua_rawlen(lua, -1);
    lua_pop(lua, 1);
    *rows = has_rows ? lua_rawlen(lua, -1) : 0;
    return has_rows ? take_rows(lua, answer, *rows, width, error)
                    : take_numbers(lua, answer, error);
}
