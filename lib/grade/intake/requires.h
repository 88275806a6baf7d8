/* Finds the modules that a Lua file requires, without running it. */
#pragma once

#include "base/text.h"

/* Advances past the next `require` outside a comment, and sets `file` to its path: "ai/search.lua"
 * for require "ai.search". Returns false at the end of the source. */
bool requires_next(const char **cursor, struct text *file);
