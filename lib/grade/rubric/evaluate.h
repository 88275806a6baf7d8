/* Runs a rubric's Lua, and copies the table that it returns. This is the teacher's code, so it runs
 * in this process: without file access, with limits on work and memory, and deterministically. */
#pragma once

#include "players/value.h"

bool evaluate_rubric(const char *name, const struct text *source, struct value *out,
                     struct error *error);
