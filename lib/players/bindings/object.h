/* What the Lua objects for games and for tasks have in common. */
#pragma once

#include <lua.h>

#include "base/text.h"
#include "core/query.h"

enum { OBJECT_METHOD_STEPS = 4, OBJECT_METHODS_MAX = 32 };

/* The first member of each object's userdata. */
struct object_header {
    void *subject; /* a state or a question */
};

/* One kind of object. It is kept outside Lua's heap, where it costs a script no steps or memory,
 * and must outlive its objects. */
struct object_class {
    const char *name;
    struct text answer; /* a task's answer so far, as an array of int32_t */
    struct object_query {
        struct object_class *class;
        const struct query *query;
    } queries[OBJECT_METHODS_MAX];
};

/* Pushes a locked metatable, and then its table of methods, which holds the queries. */
void object_push_class(lua_State *lua, struct object_class *class, const struct query *queries);

/* Charges for a method call, and returns the receiver. It does not check the receiver's class:
 * a guest has only one class, and no other userdata. */
void *object_self(lua_State *lua, const char *class_name);

/* Appends to the class's answer, which counts towards the script's memory. */
void object_add_answer(lua_State *lua, struct object_class *class, const int32_t *numbers,
                       size_t count);

/* Appends the method names of the object on top of the stack, as "a, b or c". */
void object_add_methods(lua_State *lua, struct text *out);

/* Pushes the nested tables that a game's or task's `observe` hook describes. */
void object_push_observation(lua_State *lua, void (*observe)(const void *, struct observer *),
                             const void *subject);

/* Appends a value as an error message would name it: nil, 3.5, 'z9', a table. */
void object_describe(lua_State *lua, int index, struct text *out);
