/* A backtracking matcher for Lua's patterns (section 6.4.1 of its manual) that charges a step for
 * each character tried. Lua's own matcher can backtrack for years without running the count hook.
 */
#pragma once

#include <lua.h>
#include <stdbool.h>

enum { PATTERN_CAPTURES_MAX = 32, CAPTURE_OPEN = -1, CAPTURE_POSITION = -2 };

struct pattern_matcher {
    lua_State *lua; /* a malformed pattern is raised as an error here */
    const char *text, *text_end;
    const char *pattern, *pattern_end; /* without any ^; a NUL follows, as in all Lua strings */
    int depth, capture_count;
    struct pattern_capture {
        const char *start;
        ptrdiff_t length; /* or CAPTURE_OPEN, or CAPTURE_POSITION */
    } captures[PATTERN_CAPTURES_MAX];
};

/* The end of a match that begins at `start`, or NULL if there is no such match. */
const char *pattern_match(struct pattern_matcher *matcher, const char *start);
