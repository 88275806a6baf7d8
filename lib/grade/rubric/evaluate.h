/* Runs a rubric's Lua for the table that it returns. The teacher's own code runs in this process,
 * with no way to reach files, a bound on its work, and the same result every time. */
#pragma once

#include "players/value.h"

bool evaluate(const char *name, const struct text *source, struct value *out, struct error *error);
