/* Lua's standard library as a script sees it: complete where that is safe, and charged in steps. */
#pragma once

#include <lua.h>

#include "base/text.h"

void library_open(lua_State *lua);

/* Compiles a file's source and leaves it on the stack, or raises its syntax error. */
void library_compile(lua_State *lua, const char *name, const char *source, size_t length);

#define REQUIRE_PATH "./?.lua" /* package.path, until a script adds to it */

int require_module(lua_State *lua);

/* Wraps each C function in the table on top of the stack; `prefix` is like "string.". A wrapper is
 * a closure in the arena, so its address is the same in every run, unlike a C function's. */
void step_costs_wrap_table(lua_State *lua, const char *prefix);

/* Makes pairs, ipairs and utf8.codes return wrapped iterators. Call it before wrapping them. */
void step_costs_wrap_iterators(lua_State *lua);

/* string.find, match, gmatch and gsub, as Lua's manual specifies them, built on pattern.h. */
int string_match_find(lua_State *lua);
int string_match_match(lua_State *lua);
int string_match_gmatch(lua_State *lua);
int string_match_gsub(lua_State *lua);

/* Appends ": " and a hint to an error's message, if one applies. It inspects the function that
 * failed, so call it from the message handler. */
void error_hints_add(lua_State *lua, struct text *message);

/* Adds the library's optional members that this source mentions. */
void optional_members_add(lua_State *lua, const char *source, size_t length);

/* Whether a game or a task's object has this method, given the main file and the withheld names. */
bool optional_members_wanted(const char *method, const char *source, const char *withheld);
