/* What the objects that scripts get have in common, be they games or mazes. */
#pragma once

#include <lua.h>

#include "base/text.h"
#include "core/query.h"

enum { METHOD_STEPS = 4 };

/* Each object starts with this. A guest has one kind of object, and no other userdata. */
struct object {
    void *subject; /* a state or a question */
};

/* The numbers of a task's answer so far, which count towards the script's memory. */
extern struct text object_answers;
void object_add_answers(lua_State *lua, const int32_t *numbers, size_t count);

/* Pushes a locked metatable, then the table of its methods, which has the queries in it. */
void object_push_class(lua_State *lua, const char *name, const struct query *queries);

/* The object that a method was called on. It charges for the call. */
void *object_self(lua_State *lua);

/* Adds the names of the methods of the object on top of the stack, as "a, b or c". */
void object_add_methods(lua_State *lua, struct text *out);

/* Pushes the nested tables that a game's or task's `view` describes. */
void object_push_observation(lua_State *lua, void (*view)(const void *, struct observer *),
                             const void *subject);

/* Adds a value as an error would name it: nil, 3.5, 'z9', a table. */
void object_describe(lua_State *lua, int index, struct text *out);
