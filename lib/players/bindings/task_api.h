/* A task's question as a script's argument, and the script's result as an answer. */
#pragma once

#include "core/task.h"
#include "players/bindings/object.h"

/* `class` starts zeroed, and collects the answer. */
void task_api_push(lua_State *lua, struct object_class *class, const struct task *task,
                   void *question);

/* Fills class->answer from the value on top of the stack, unless the task's methods build the
 * answer, and sets *rows as in struct answer. On failure the error describes the value. */
bool task_api_take_answer(lua_State *lua, struct object_class *class, const struct task *task,
                          uint64_t *rows, struct error *error);
