/* gamebox.task: a task's question as its script would get it, and a function that judges answers.
 */
#include <string.h>

#include "games/catalog.h"
#include "players/module/module.h"

/* The registry's table from each question's object to its box, with weak keys. */
static const char BOXES[] = "gamebox.questions";

struct question_box {
    const struct task *task;
    struct text answer;
    _Alignas(8) char question[];
};

static int free_answer(lua_State *lua) {
    text_free(&((struct question_box *)lua_touserdata(lua, 1))->answer);
    return 0;
}

/* check(answer) gives true, or false and what is wrong. */
static int check(lua_State *lua) {
    struct question_box *box = lua_touserdata(lua, lua_upvalueindex(1));
    struct error error;
    uint64_t rows = 0;
    lua_settop(lua, 1);
    if (!task_api_take_answer(lua, box->task, &box->answer, &rows, &error)) {
        lua_pushboolean(lua, false);
        lua_pushfstring(lua, "the answer is %s", error.cause);
        return 2;
    }
    const struct answer answer = {.numbers = (int32_t *)box->answer.bytes,
                                  .count = box->answer.length / sizeof(int32_t),
                                  .rows = rows};
    const bool is_right = box->task->judge(box->question, &answer, &error);
    lua_pushboolean(lua, is_right);
    if (is_right)
        return 1;
    lua_pushstring(lua, error.cause);
    return 2;
}

/* The text is a recipe, such as "hard" or "20x10", or else a question written out. */
static struct question_box *push_question(lua_State *lua, const struct task *task) {
    const char *text = luaL_checkstring(lua, 2);
    module_check_keys(lua, 3, (const char *const[]){"seed", NULL});
    struct rng rng = rng_stream(module_seed(lua, 3), 0);
    struct text question = {0};
    struct error as_recipe, as_question;
    if (!task->pose(text, &rng, &question, &as_recipe)) {
        text_truncate(&question, 0);
        if (!task->read(text, &question, &as_question)) {
            text_free(&question);
            luaL_error(lua, "neither a recipe (%s) nor a question (%s)", as_recipe.cause,
                       as_question.cause);
        }
    }
    struct question_box *box = module_push_box(lua, sizeof *box + question.length, free_answer);
    box->task = task;
    memcpy(box->question, text_string(&question), question.length);
    text_free(&question);
    return box;
}

/* Keeps the box under the top of the stack alive for as long as the object on top. */
static void anchor_box(lua_State *lua) {
    if (!luaL_getsubtable(lua, LUA_REGISTRYINDEX, BOXES)) {
        lua_createtable(lua, 0, 1);
        lua_pushliteral(lua, "k");
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
    }
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

int module_task(lua_State *lua) {
    const struct task *task = catalog_task(luaL_checkstring(lua, 1));
    if (!task)
        return module_refuse_name(lua, "task", CATALOG_TASKS);
    luaL_argcheck(lua, task->judge, 1, "this task's questions are lines of text: use gamebox.new");
    bool is_new;
    struct object_class *class = module_singleton(lua, task, sizeof *class, NULL, &is_new);
    struct question_box *box = push_question(lua, task);
    task_api_push(lua, class, task, box->question, &box->answer);
    anchor_box(lua);
    lua_insert(lua, -2);
    lua_pushcclosure(lua, check, 1);
    return 2;
}
