/* A task's question as a script's argument, and what the script gives back as its answer. */
#pragma once

#include <lua.h>

#include "core/task.h"

void task_api_push(lua_State *lua, const struct task *task, void *question);

/* Fills object_answers from the value on top of the stack, unless the task's methods have, and sets
 * *rows as in struct answer. Else the error says what the value was. */
bool task_api_take_answer(lua_State *lua, const struct task *task, uint64_t *rows,
                          struct error *error);
