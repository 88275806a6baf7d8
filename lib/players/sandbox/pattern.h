/* Lua's patterns (section 6.4.1 of its manual), matched at a step for each character tried. Lua's
 * own matcher can backtrack for years with no instruction counted. */
#pragma once

#include <lua.h>
#include <stdbool.h>

enum { CAPTURES_MAX = 32, CAPTURE_OPEN = -1, CAPTURE_POSITION = -2 };

struct matcher {
    lua_State *lua; /* a malformed pattern is raised as an error here */
    const char *text, *text_end;
    const char *pattern, *pattern_end; /* without any ^; a NUL follows, as in all Lua strings */
    int depth, capture_count;
    struct capture {
        const char *start;
        ptrdiff_t length; /* or one of the two marks above */
    } captures[CAPTURES_MAX];
};

/* Where a match that starts at that place in the text ends, or NULL if there is none. */
const char *pattern_match(struct matcher *matcher, const char *start);
