#include "grade/intake/download/name_pattern.h"

#include <ctype.h>
#include <string.h>

#include "base/parse.h"

#define ID "{id}"
#define VERSION "{version}"

bool name_pattern_check(const char *pattern, struct error *error) {
    int ids = 0, versions = 0;
    for (const char *at = pattern; (at = strchr(at, '{')); at++) {
        if (!starts_with(at, ID) && !starts_with(at, VERSION))
            return fail(error, "'%.60s' has a field other than " ID " and " VERSION, pattern);
        ids += starts_with(at, ID);
        versions += starts_with(at, VERSION);
    }
    if (ids != 1 || versions > 1)
        return fail(error, "'%.60s' must have one " ID ", and at most one " VERSION, pattern);
    if (strchr(pattern, '/'))
        return fail(error, "'%.60s' has a slash: describe the name of one file or folder", pattern);
    if (strstr(pattern, ID "*") || strstr(pattern, "*" ID))
        return fail(error, "'%.60s' needs some text between * and " ID, pattern);
    return true;
}

/* Matches the pattern up to its next * or {id}, or its end. Advances both cursors on success. */
static bool match_fixed(const char **pattern, const char **name, const char *end,
                        uint64_t *version) {
    const char *want = *pattern, *at = *name;
    while (*want && *want != '*' && !starts_with(want, ID)) {
        if (starts_with(want, VERSION)) {
            if (at == end || !isdigit((unsigned char)*at))
                return false;
            for (*version = 0; at < end && isdigit((unsigned char)*at); at++)
                *version = *version * 10 + (*at - '0');
            want += strlen(VERSION);
        } else if (at == end || *at++ != *want++) {
            return false;
        }
    }
    if (!*want && at != end)
        return false;
    *pattern = want;
    *name = at;
    return true;
}

/* As with any glob, the earliest match of each fixed part is as good as a later one, so there is no
 * backtracking. */
bool name_pattern_match(const char *pattern, const char *name, size_t length,
                        struct name_match *match) {
    const char *at = name, *end = name + length;
    *match = (struct name_match){.rest = length};
    if (!match_fixed(&pattern, &at, end, &match->version))
        return false;
    while (*pattern) {
        const bool is_id = *pattern != '*';
        const size_t start = at - name;
        pattern += is_id ? strlen(ID) : 1;
        if (!is_id && !*pattern)
            match->rest = start;
        size_t stop = start + is_id;
        for (;; stop++) {
            if (stop > length)
                return false;
            at = name + stop;
            if (match_fixed(&pattern, &at, end, &match->version))
                break;
        }
        if (is_id) {
            match->id = start;
            match->id_end = stop;
        }
    }
    return true;
}
