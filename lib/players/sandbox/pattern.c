#include "players/sandbox/pattern.h"

#include <ctype.h>
#include <lauxlib.h>
#include <string.h>

#include "players/sandbox/quota.h"

enum { DEPTH_MAX = 200 };

static const char *match(struct pattern_matcher *matcher, const char *at, const char *pattern);

/* For classes such as %a. A capital letter is the complement; any other character is a literal. */
static bool in_class(unsigned char character, unsigned char letter) {
    static int (*const tests[])(int) = {
        ['a' - 'a'] = isalpha, ['c' - 'a'] = iscntrl, ['d' - 'a'] = isdigit, ['g' - 'a'] = isgraph,
        ['l' - 'a'] = islower, ['p' - 'a'] = ispunct, ['s' - 'a'] = isspace, ['u' - 'a'] = isupper,
        ['w' - 'a'] = isalnum, ['x' - 'a'] = isxdigit};
    const unsigned index = (letter | 0x20) - 'a';
    if (index == 'z' - 'a') /* from Lua 5.1 */
        return (character == 0) == (letter == 'z');
    if (index >= sizeof tests / sizeof *tests || !tests[index])
        return character == letter;
    return (tests[index](character) != 0) == (letter >= 'a');
}

/* The set runs from its [ up to its ]. */
static bool in_set(unsigned char character, const char *set, const char *close) {
    const unsigned char *at = (const unsigned char *)set + 1, *end = (const unsigned char *)close;
    const bool inverted = *at == '^';
    bool found = false;
    for (at += inverted; at < end && !found; at++) {
        if (*at == '%') {
            found = in_class(character, *++at);
        } else if (at[1] == '-' && at + 2 < end) {
            found = at[0] <= character && character <= at[2];
            at += 2;
        } else {
            found = *at == character;
        }
    }
    return found != inverted;
}

/* An item matches one character: a literal, a dot, a class or a set. */
struct item {
    const char *start, *end;
    uint64_t steps; /* for each try */
};

static struct item read_item(const struct pattern_matcher *matcher, const char *start) {
    const char *end = start + 1;
    if (*start == '%' && end++ == matcher->pattern_end)
        luaL_error(matcher->lua, "malformed pattern (ends with '%%')");
    if (*start == '[') {
        end += *end == '^';
        for (const char *first = end; end == first || *end != ']';) {
            end += *end == '%' ? 2 : 1;
            if (end >= matcher->pattern_end)
                luaL_error(matcher->lua, "malformed pattern (missing ']')");
        }
        end++;
    }
    return (struct item){.start = start, .end = end, .steps = 1 + (end - start) / 8};
}

static inline bool item_matches(const struct pattern_matcher *matcher, const struct item *item,
                                const char *at) {
    meter_charge(matcher->lua, item->steps);
    if (at == matcher->text_end)
        return false;
    switch (*item->start) {
    case '.':
        return true;
    case '%':
        return in_class(*at, item->start[1]);
    case '[':
        return in_set(*at, item->start, item->end - 1);
    default:
        return *at == *item->start;
    }
}

/* The item has matched once at `at`, and is followed by one of * + - ?. */
static const char *match_repeated(struct pattern_matcher *matcher, const struct item *item,
                                  const char *at) {
    const char repeat = *item->end, *rest = item->end + 1, *end;
    if (repeat == '-') {
        while (!(end = match(matcher, at, rest)) && item_matches(matcher, item, at))
            at++;
        return end;
    }
    const char *shortest = at + (repeat == '+'), *longest = at + 1;
    while (repeat != '?' && item_matches(matcher, item, longest))
        longest++;
    while (!(end = match(matcher, longest, rest)) && longest > shortest)
        longest--;
    return end;
}

static const char *open_capture(struct pattern_matcher *matcher, const char *at, const char *rest) {
    if (matcher->capture_count == PATTERN_CAPTURES_MAX)
        luaL_error(matcher->lua, "too many captures");
    const bool is_position = *rest == ')';
    matcher->captures[matcher->capture_count++] = (struct pattern_capture){
        .start = at, .length = is_position ? CAPTURE_POSITION : CAPTURE_OPEN};
    const char *end = match(matcher, at, rest + is_position);
    if (!end)
        matcher->capture_count--;
    return end;
}

static const char *close_capture(struct pattern_matcher *matcher, const char *at,
                                 const char *rest) {
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        struct pattern_capture *capture = &matcher->captures[i];
        if (capture->length != CAPTURE_OPEN)
            continue;
        capture->length = at - capture->start;
        const char *end = match(matcher, at, rest);
        if (!end)
            capture->length = CAPTURE_OPEN;
        return end;
    }
    luaL_error(matcher->lua, "invalid pattern capture");
    return NULL;
}

/* Each of the next three advances *pattern, and returns the rest of the text or NULL. */
static const char *match_balanced(struct pattern_matcher *matcher, const char *at,
                                  const char **pattern) {
    if (matcher->pattern_end - *pattern < 4)
        luaL_error(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    const char open = (*pattern)[2], close = (*pattern)[3];
    *pattern += 4;
    if (at == matcher->text_end || *at != open)
        return NULL;
    for (size_t depth = 1; ++at < matcher->text_end;) {
        meter_charge(matcher->lua, 1);
        depth += *at == close ? -1 : *at == open;
        if (depth == 0)
            return at + 1;
    }
    return NULL;
}

static const char *match_frontier(struct pattern_matcher *matcher, const char *at,
                                  const char **pattern) {
    if ((*pattern)[2] != '[')
        luaL_error(matcher->lua, "missing '[' after '%%f' in pattern");
    const struct item set = read_item(matcher, *pattern + 2);
    meter_charge(matcher->lua, set.steps);
    *pattern = set.end;
    const bool was_in = in_set(at > matcher->text ? at[-1] : '\0', set.start, set.end - 1);
    return !was_in && in_set(*at, set.start, set.end - 1) ? at : NULL;
}

static const char *match_backreference(struct pattern_matcher *matcher, const char *at,
                                       const char **pattern) {
    const int index = (*pattern)[1] - '1';
    *pattern += 2;
    if (index < 0 || index >= matcher->capture_count ||
        matcher->captures[index].length == CAPTURE_OPEN) {
        luaL_error(matcher->lua, "invalid capture index %%%d in pattern", index + 1);
        return NULL;
    }
    const struct pattern_capture *capture = &matcher->captures[index];
    if (capture->length < 0 || capture->length > matcher->text_end - at)
        return NULL;
    meter_charge(matcher->lua, 1 + capture->length / BYTES_PER_STEP);
    return memcmp(capture->start, at, capture->length) == 0 ? at + capture->length : NULL;
}

static const char *match_items(struct pattern_matcher *matcher, const char *at,
                               const char *pattern) {
    while (at && pattern < matcher->pattern_end) {
        if (*pattern == '(')
            return open_capture(matcher, at, pattern + 1);
        if (*pattern == ')')
            return close_capture(matcher, at, pattern + 1);
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end)
            return at == matcher->text_end ? at : NULL;
        const char escaped = *pattern == '%' ? pattern[1] : '\0';
        if (escaped == 'b') {
            at = match_balanced(matcher, at, &pattern);
        } else if (escaped == 'f') {
            at = match_frontier(matcher, at, &pattern);
        } else if (escaped >= '0' && escaped <= '9') {
            at = match_backreference(matcher, at, &pattern);
        } else {
            const struct item item = read_item(matcher, pattern);
            const bool optional = *item.end == '*' || *item.end == '-' || *item.end == '?';
            const bool matches = item_matches(matcher, &item, at);
            if (matches && (optional || *item.end == '+'))
                return match_repeated(matcher, &item, at);
            if (!matches && !optional)
                return NULL;
            at += matches;
            pattern = item.end + optional;
        }
    }
    return at;
}

static const char *match(struct pattern_matcher *matcher, const char *at, const char *pattern) {
    if (matcher->depth++ == DEPTH_MAX)
        luaL_error(matcher->lua, "pattern too complex");
    meter_charge(matcher->lua, 1);
    const char *end = match_items(matcher, at, pattern);
    matcher->depth--;
    return end;
}

const char *pattern_match(struct pattern_matcher *matcher, const char *start) {
    matcher->depth = matcher->capture_count = 0;
    return match(matcher, start, matcher->pattern);
}
