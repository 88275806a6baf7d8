/* Finds what a Lua file requires, without running it. */
#pragma once

#include "base/text.h"

/* Sets `file` to the next one that the source names, "ai/search.lua" for require "ai.search", and
 * steps past it. Comments are passed over. False at the end. */
bool requires_next(const char **cursor, struct text *file);
