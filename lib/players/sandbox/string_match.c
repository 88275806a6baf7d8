/* The string functions that take a pattern. */
#include <lauxlib.h>
#include <string.h>

#include "base/memory.h"
#include "players/sandbox/library.h"
#include "players/sandbox/pattern.h"
#include "players/sandbox/quota.h"

struct span {
    const char *start, *end;
};

/* Takes the text and the pattern from those stack indexes. */
static void init_matcher(struct pattern_matcher *matcher, lua_State *lua, int text, int pattern) {
    size_t length;
    matcher->lua = lua;
    matcher->text = luaL_checklstring(lua, text, &length);
    matcher->text_end = matcher->text + length;
    matcher->pattern = luaL_checklstring(lua, pattern, &length);
    matcher->pattern_end = matcher->pattern + length;
}

static bool take_anchor(struct pattern_matcher *matcher) {
    const bool anchored = *matcher->pattern == '^';
    matcher->pattern += anchored;
    return anchored;
}

/* The third argument, as an offset that may be one past the end. */
static lua_Integer first_offset(const struct pattern_matcher *matcher) {
    const lua_Integer length = matcher->text_end - matcher->text;
    const lua_Integer position = luaL_optinteger(matcher->lua, 3, 1);
    if (position > 0)
        return MIN(position - 1, length + 1);
    return position == 0 || position < -length ? 0 : length + position;
}

/* Finds the first match from that offset, except an empty match where the previous one ended. */
static bool search(struct pattern_matcher *matcher, lua_Integer offset, bool anchored,
                   const char *last_end, struct span *found) {
    for (; offset <= matcher->text_end - matcher->text; offset++) {
        found->start = matcher->text + offset;
        found->end = pattern_match(matcher, found->start);
        if (found->end && found->end != last_end)
            return true;
        if (anchored)
            break;
    }
    return false;
}

/* In a pattern with no captures, the whole match is the first capture. */
static void push_capture(const struct pattern_matcher *matcher, int index, struct span whole) {
    const struct pattern_capture *capture = &matcher->captures[index];
    if (index >= matcher->capture_count)
        lua_pushlstring(matcher->lua, whole.start, whole.end - whole.start);
    else if (capture->length == CAPTURE_OPEN)
        luaL_error(matcher->lua, "unfinished capture");
    else if (capture->length == CAPTURE_POSITION)
        lua_pushinteger(matcher->lua, capture->start - matcher->text + 1);
    else
        lua_pushlstring(matcher->lua, capture->start, capture->length);
}

static int push_captures(const struct pattern_matcher *matcher, int minimum, struct span whole) {
    const int count = MAX(matcher->capture_count, minimum);
    luaL_checkstack(matcher->lua, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, whole);
    return count;
}

static bool is_plain(const struct pattern_matcher *matcher) {
    meter_charge(matcher->lua, (matcher->pattern_end - matcher->pattern) / BYTES_PER_STEP);
    for (const char *at = matcher->pattern; at < matcher->pattern_end; at++)
        if (*at && strchr("^$*+?.([%-", *at))
            return false;
    return true;
}

static bool search_plain(struct pattern_matcher *matcher, lua_Integer offset, struct span *found) {
    const size_t length = matcher->pattern_end - matcher->pattern;
    if (offset > matcher->text_end - matcher->text)
        return false;
    const char *from = matcher->text + offset;
    found->start = memmem(from, matcher->text_end - from, matcher->pattern, length);
    found->end = found->start ? found->start + length : matcher->text_end;
    meter_charge(matcher->lua, (found->end - from) / BYTES_PER_STEP);
    matcher->capture_count = 0;
    return found->start != NULL;
}

int string_match_find(lua_State *lua) {
    struct pattern_matcher matcher;
    struct span found;
    init_matcher(&matcher, lua, 1, 2);
    const lua_Integer offset = first_offset(&matcher);
    const bool plain = lua_toboolean(lua, 4) || is_plain(&matcher);
    const bool matched = plain ? search_plain(&matcher, offset, &found)
                               : search(&matcher, offset, take_anchor(&matcher), NULL, &found);
    if (!matched) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, found.start - matcher.text + 1);
    lua_pushinteger(lua, found.end - matcher.text);
    return 2 + push_captures(&matcher, 0, found);
}

int string_match_match(lua_State *lua) {
    struct pattern_matcher matcher;
    struct span found;
    init_matcher(&matcher, lua, 1, 2);
    if (search(&matcher, first_offset(&matcher), take_anchor(&matcher), NULL, &found))
        return push_captures(&matcher, 1, found);
    lua_pushnil(lua);
    return 1;
}

static int next_match(lua_State *lua) {
    enum { TEXT = 1, PATTERN, OFFSET, HAS_MATCHED };
    struct pattern_matcher matcher;
    struct span found;
    init_matcher(&matcher, lua, lua_upvalueindex(TEXT), lua_upvalueindex(PATTERN));
    const lua_Integer offset = lua_tointeger(lua, lua_upvalueindex(OFFSET));
    const bool has_matched = lua_toboolean(lua, lua_upvalueindex(HAS_MATCHED));
    if (!search(&matcher, offset, false, has_matched ? matcher.text + offset : NULL, &found))
        return 0;
    lua_pushinteger(lua, found.end - matcher.text);
    lua_replace(lua, lua_upvalueindex(OFFSET));
    lua_pushboolean(lua, true);
    lua_replace(lua, lua_upvalueindex(HAS_MATCHED));
    return push_captures(&matcher, 1, found);
}

int string_match_gmatch(lua_State *lua) {
    struct pattern_matcher matcher;
    init_matcher(&matcher, lua, 1, 2);
    const lua_Integer offset = first_offset(&matcher);
    lua_settop(lua, 2);
    lua_pushinteger(lua, offset);
    lua_pushboolean(lua, false);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

enum { REPLACEMENT = 3 }; /* its index among the arguments of gsub */

static void add_template(const struct pattern_matcher *matcher, struct span found,
                         luaL_Buffer *out) {
    lua_State *lua = matcher->lua;
    size_t length;
    const char *at = lua_tolstring(lua, REPLACEMENT, &length), *end = at + length;
    meter_charge(lua, length / 4);
    for (; at < end; at++) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(out, *at);
        } else if (*at == '0') {
            luaL_addlstring(out, found.start, found.end - found.start);
        } else if (*at < '1' || *at > '9') {
            luaL_error(lua, "invalid use of '%%' in replacement string");
        } else if (*at - '0' > MAX(matcher->capture_count, 1)) {
            luaL_error(lua, "invalid capture index %%%c in replacement string", *at);
        } else {
            push_capture(matcher, *at - '1', found);
            luaL_addvalue(out);
        }
    }
}

static void add_replacement(const struct pattern_matcher *matcher, struct span found,
                            luaL_Buffer *out) {
    lua_State *lua = matcher->lua;
    if (lua_isstring(lua, REPLACEMENT)) {
        add_template(matcher, found, out);
        return;
    }
    if (lua_istable(lua, REPLACEMENT)) {
        push_capture(matcher, 0, found);
        lua_gettable(lua, REPLACEMENT);
    } else {
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, push_captures(matcher, 1, found), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        luaL_addlstring(out, found.start, found.end - found.start);
    } else if (lua_isstring(lua, -1)) {
        luaL_addvalue(out);
    } else {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
}

int string_match_gsub(lua_State *lua) {
    struct pattern_matcher matcher;
    struct span found;
    init_matcher(&matcher, lua, 1, 2);
    const lua_Integer max_count = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    luaL_argexpected(lua,
                     lua_isstring(lua, REPLACEMENT) || lua_istable(lua, REPLACEMENT) ||
                         lua_isfunction(lua, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    const bool anchored = take_anchor(&matcher);
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    const char *done = matcher.text;
    lua_Integer count = 0;
    while (count < max_count && !(anchored && count) &&
           search(&matcher, done - matcher.text, anchored, count ? done : NULL, &found)) {
        luaL_addlstring(&out, done, found.start - done);
        add_replacement(&matcher, found, &out);
        done = found.end;
        count++;
    }
    luaL_addlstring(&out, done, matcher.text_end - done);
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}
