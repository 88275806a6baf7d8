/* The Lua objects for games and for tasks' questions. game_api.h adds the methods of a game. */
#pragma once

#include <lua.h>

#include "core/game.h"
#include "core/task.h"

enum { OBJECT_METHOD_STEPS = 4, OBJECT_METHODS_MAX = 32 };

/* The first member of each object's userdata. */
struct object_header {
    const struct object_class *class;
    void *subject; /* a state or a question */
};

/* One kind of object. It is kept outside Lua's heap, where it costs a script no steps or memory,
 * and must outlive its objects. */
struct object_class {
    const char *name;
    const struct game *game; /* NULL for a task */
    /* Whether to create a method; NULL for all. See sandbox/optional_members.c for why not. */
    bool (*wants)(const char *method);
    const char *omitted[OBJECT_METHODS_MAX]; /* the unwanted methods, which errors still list */
    size_t omitted_count;
    struct object_query {
        struct object_class *class;
        const struct query *query;
    } queries[OBJECT_METHODS_MAX];
};

/* The userdata of a task's question. */
struct task_object {
    struct object_header header;
    struct text *answer; /* so far, as an array of int32_t */
};

/* Pushes a userdata with `values` user values, and charges the steps for allocating `priced` bytes.
 * Players are tuned to those prices, so they stay fixed when an object's layout changes. */
void *object_allocate(lua_State *lua, size_t size, int values, size_t priced);

/* Whether the class is to have this method. Ask once for each. */
bool object_wants(struct object_class *class, const char *method);

/* Pushes a locked metatable, and then its table of methods, which holds the queries. */
void object_push_class(lua_State *lua, struct object_class *class, const struct query *queries);

/* The object at that index, or NULL if the value is not of this class. */
void *object_test(lua_State *lua, int index, const struct object_class *class);

/* Charges for a method call, and returns the receiver. Raises an error if it is of another class.
 */
void *object_self(lua_State *lua, const struct object_class *class);

/* The code of the move that a Lua value names, legal or not; NO_MOVE if it names none. */
int object_parse_move(lua_State *lua, int index, const struct game *game);

/* Appends to an answer, which counts towards the script's memory. */
void object_add_answer(lua_State *lua, struct text *answer, const int32_t *numbers, size_t count);

/* Appends the method names of the object on top of the stack, as "a, b or c". */
void object_add_methods(lua_State *lua, struct text *out);

/* Makes the comma-separated methods raise an error, for the object on top of the stack and all
 * others of its class. Fails for a name that is not a method. */
bool object_withhold(lua_State *lua, const char *class_name, const char *names,
                     struct error *error);

/* Pushes the nested tables that a game's or task's `observe` hook describes. */
void object_push_observation(lua_State *lua, void (*observe)(const void *, struct observer *),
                             const void *subject);

/* Appends a value as an error message would name it: nil, 3.5, 'z9', a table. */
void object_describe(lua_State *lua, int index, struct text *out);

/* Pushes a task's question. The class, the question and `answer` must outlive the Lua value. */
void task_api_push(lua_State *lua, struct object_class *class, const struct task *task,
                   void *question, struct text *answer);

/* Fills `answer` from the value on top of the stack, unless the task's methods build the answer,
 * and sets *rows as in struct answer. On failure the error describes the value. */
bool task_api_take_answer(lua_State *lua, const struct task *task, struct text *answer,
                          uint64_t *rows, struct error *error);
