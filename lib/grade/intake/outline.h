/* What a Lua file requires and defines, read from its bytecode. The file is compiled but never run,
 * so strings and comments are exactly what they are to Lua. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

struct outline {
    bool compiles; /* if not, the tables are empty */
    /* Module paths, such as "ai/search" for require "ai.search". The value is true for a literal
     * argument. If `require` is used in any other way, every other string is listed as false. */
    json_t *modules;
    json_t *folders; /* "lib/" for each "lib/?.lua" in a string, as for package.path */
    json_t *globals; /* the names of the global variables that the file sets */
};

/* Some long expressions take Lua quadratic time to compile. Compiling may exceed a linear allowance
 * by *spare_seconds of CPU time, which is reduced by the excess; past that it is abandoned. */
#define OUTLINE_SPARE_SECONDS 1.0
struct outline outline_read(const char *bytes, size_t length, double *spare_seconds);
void outline_free(struct outline *outline);

/* Whether the file sets a global that is a key of `functions`. */
bool outline_defines(const struct outline *outline, const json_t *functions);
